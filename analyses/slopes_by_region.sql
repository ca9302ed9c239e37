-- One regression in each part of the country. Errors from few clusters are unreliable.
select
    coefficients.subset,
    coefficients.term,
    coefficients.estimate,
    coefficients.conf_low,
    coefficients.conf_high,
    fits.n_obs,
    fits.n_clusters
from stats.coefficients as coefficients
inner join stats.fits as fits
    on
        coefficients.analysis = fits.analysis
        and coefficients.subset = fits.subset
        and coefficients.model = fits.model
where coefficients.analysis = 'high_tech_and_talent' and coefficients.term != '(intercept)'
order by coefficients.term, coefficients.subset
