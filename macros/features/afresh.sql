{#
    CTEs that end in `<family>_spans`, for features that no running value can hold, such as a set or a window's maximum.
    Each is aggregated again on the days that a part starts or stops counting. They read the snapshot's `owners`.
#}
{% macro afresh_spans(family, features, days, totals) %}
{%- set start, end = braze_currents.batch_start(), braze_currents.batch_end() %}
{{ family }}_parts as (

    select
        coalesce(owners.customer_id, parts.user_id) as customer_id,
        greatest(parts.known_date, owners.from_date, {{ start }}) as counts_from,
        least(parts.until_date, owners.until_date, {{ end }}) as counts_until,
        {{ braze_currents.is_own() }} as is_own,
        {{ braze_currents.feature_parts(features) | map(attribute='name') | join(', ') }}
    from ({{ braze_currents.filled_parts(features, days, totals) }}) as parts
    left join owners on parts.user_id = owners.user_id

),

{{ family }}_dates as (

    select
        customer_id,
        from_date,
        lead(from_date, 1, {{ end }}) over (partition by customer_id order by from_date) as until_date
    from (
        select customer_id, counts_from as from_date from {{ family }}_parts where counts_from < counts_until
        union
        select customer_id, counts_until from {{ family }}_parts where counts_from < counts_until and counts_until < {{ end }}
    ) as changes

),

{{ family }}_spans as (

    select
        dates.customer_id,
        dates.from_date,
        dates.until_date,
        {{ braze_currents.merge_features(features, 'parts.is_own') }}
    from {{ family }}_parts as parts
    inner join {{ family }}_dates as dates
        on parts.customer_id = dates.customer_id and parts.counts_from <= dates.from_date and parts.counts_until > dates.from_date
    group by dates.customer_id, dates.from_date, dates.until_date

)
{%- endmacro %}


{# The rows that hold any part of features with the same window, or none, and the day on which each stops counting. #}
{% macro filled_parts(features, days, totals) %}
    {%- set parts, length = braze_currents.feature_parts(features), features[0].window_days %}
    {%- if length %}
    select *, event_date + {{ length }} as until_date from {{ days }} where {{ braze_currents.in_window(parts, length) }}
    {%- else %}
    select *, {{ braze_currents.batch_end() }} as until_date
    from ({{ braze_currents.lifetime_history(parts, days, totals) }}) as lifetime
    where {{ braze_currents.has_any(parts) }}
    {%- endif %}
{% endmacro %}
