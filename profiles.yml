gradmart:
  target: workspace
  outputs:
    workspace:
      type: duckdb
      path: "{{ env_var('GRADMART_HOME', 'demo') }}/.state/build.duckdb"
      # Python models import scipy, which does not survive concurrent imports.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
      plugins:
        - module: warehouse.pipeline.plugin
