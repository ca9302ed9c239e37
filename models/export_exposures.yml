exposures:
  - name: yearly_report
    label: Graduate employment quality report
    type: analysis
    description: The workbook that `gradmart export DIR --to REPORT.xlsx` writes.
    owner: {name: Gradmart}
    depends_on:
      - ref('build')
      - ref('cn_provinces')
      - ref('destination_codes')
      - ref('destination_rates')
      - ref('outcome_breakdown')
      - ref('placement_parts')
      - ref('placement_rates')
      - ref('regions')
      - ref('salaries')

  - name: bi_export
    label: Parquet and PostgreSQL exports
    type: application
    description: >-
      What `gradmart export` gives to BI tools, with small cells protected. With `--students` it
      holds every published table.
    owner: {name: Gradmart}
    depends_on:
      - ref('destination_rates')
      - ref('flow_concentration')
      - ref('flow_sources')
      - ref('flows')
      - ref('institution_retention')
      - ref('mobility_types')
      - ref('net_flows')
      - ref('outcome_breakdown')
      - ref('placement_parts')
      - ref('placement_rates')
      - ref('region_group_flows')
      - ref('region_indicators')
      - ref('region_panel')
      - ref('regions')
      - ref('retention')
      - ref('salaries')
      - ref('analyses')
      - ref('build')
      - ref('calibration')
      - ref('classifier_comparisons')
      - ref('cohort_forecasts')
      - ref('confusion')
      - ref('drift')
      - ref('fairness')
      - ref('feature_importance')
      - ref('features')
      - ref('indicator_importance')
      - ref('metrics')
      - ref('models')
      - ref('retention_forecasts')
      - ref('bureau_indicators')
      - ref('cn_areas')
      - ref('cn_counties')
      - ref('cn_neighbours')
      - ref('cn_prefectures')
      - ref('cn_provinces')
      - ref('cn_region_aliases')
      - ref('cn_universities')
      - ref('destination_codes')
      - ref('coefficients')
      - ref('components')
      - ref('correlations')
      - ref('descriptives')
      - ref('eigenvalues')
      - ref('fits')
      - ref('fitted_flows')
      - ref('hot_spot_changes')
      - ref('impulse_responses')
      - ref('spatial_global')
      - ref('spatial_local')
      - ref('spatial_neighbours')
      - ref('tests')
      - ref('thresholds')
      - ref('variance_decomposition')
