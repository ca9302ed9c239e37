-- The rules of disclosure control. The thresholds are those of HESA's rounding methodology.
-- Each rule gives {value, reason} or {value, reason, band}. A count or rate depends on the true
-- counts only through `rounded`, so arithmetic on it gives back nothing finer.

-- 0 stands for "0 to 7". If 1 to 7 were rounded too, a total and its parts could pin them down.
create temp macro rounded(n) as
case when n < 7.5 then 0 when n >= 7.5 then (floor(n / 5 + 0.5) * 5)::bigint end;

create temp macro is_small(n) as coalesce(rounded(n), 0) = 0;

create temp macro supports_rate(n) as coalesce(rounded(n), 0) >= 25;

create temp macro unless(is_hidden, why, figure) as
{ 'value': if(is_hidden, null, figure), 'reason': if(is_hidden, why, null) };

create temp macro private(figure) as unless(true, 'exported only with --students', figure);

create temp macro headcount(n) as unless(rounded(n) = 0, '7 or fewer', rounded(n));

create temp macro difference(a, b) as
unless(rounded(a) = 0 or rounded(b) = 0, 'a part is 7 or fewer', rounded(a) - rounded(b));

-- The least and greatest rates that rounded counts allow.
create temp macro least_rate(h, n) as greatest(h - 2, 0) / (n + 2);

create temp macro greatest_rate(h, n) as least(if(h = 0, 7, h + 2) / (n - 2), 1);

create temp macro band(h, n) as
case
    when h = 0 then format('≤{}%', ceil(100 * greatest_rate(h, n))::integer)
    when n - h <= 5 and h > 0.95 * n then format('≥{}%', floor(100 * least_rate(h, n))::integer)
end;

create temp macro of_rounded(h, n, figure) as {
    'value': if(n >= 25 and h is not null and band(h, n) is null, figure, null),
    'reason': case
        when n < 25 then 'based on fewer than 23'
        when band(h, n) is not null then 'near 0 or 100%'
    end
};

create temp macro rate(hits, base) as struct_insert(
    of_rounded(rounded(hits), rounded(base), rounded(hits) / rounded(base)),
    band := if(supports_rate(base), band(rounded(hits), rounded(base)), null)
);

create temp macro wilson(p, n, z) as
(p + z * z / (2 * n) + z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))) / (1 + z * z / n);

-- Wide enough to hold the 95% interval of any counts that round to these.
create temp macro rate_low(hits, base) as of_rounded(
    rounded(hits), rounded(base),
    wilson(least_rate(rounded(hits), rounded(base)), greatest(rounded(base) - 2, 1), -1.96)
);

create temp macro rate_high(hits, base) as of_rounded(
    rounded(hits), rounded(base),
    wilson(greatest_rate(rounded(hits), rounded(base)), greatest(rounded(base) - 2, 1), 1.96)
);

-- For tables that publish a share without one of its counts.
create temp macro part_of(base, share) as round(base * share);

create temp macro base_of(part, share) as round(part / nullif(share, 0));

-- A forecast or score as a rate of whole people, since a simple forecast is last year's rate.
create temp macro share_of(base, share) as rate(part_of(base, share), base);

create temp macro share_low(base, share) as unless(
    not supports_rate(base), 'based on fewer than 23',
    if(share is null, null, least_rate(rounded(part_of(base, share)), rounded(base)))
);

create temp macro share_high(base, share) as unless(
    not supports_rate(base), 'based on fewer than 23',
    if(share is null, null, greatest_rate(rounded(part_of(base, share)), rounded(base)))
);

-- An exact mean betrays its divisor, and two of them the salary of whoever is in only one.
create temp macro average(figure, n, step) as
unless(is_small(n), 'based on 7 or fewer', round(figure / step) * step);

create temp macro spread(figure, n, step) as
unless(not supports_rate(n), 'based on fewer than 23', round(figure / step) * step);

create temp macro three_digits(figure) as printf('%.2e', figure::double)::double;

create temp macro estimate(figure, n) as
unless(figure is not null and not supports_rate(n), 'based on fewer than 23', three_digits(figure));

-- To as many decimals as leave at least 5 rows to a step.
create temp macro coarse(figure, n) as unless(
    figure is not null and coalesce(rounded(n), 0) < 50,
    'based on fewer than 48',
    round(figure, floor(log10(greatest(rounded(n), 50) / 5))::integer)
);

create temp macro without_numbers(sentence) as regexp_replace(sentence, '\d+([,.]\d+)*', '#', 'g');

-- A `stats` table with the size of each sample, less the values of `by` that few rows have.
create temp macro with_sample_size(results) as table
    select *
    from query_table(results)
    left join (
        select
            analysis,
            subset,
            min(n_obs) as sample_size
        from stats.fits
        group by all
    ) using (analysis, subset)
    where subset = 'all' or not is_small(sample_size);
