with given as ({{ braze_currents.input_rows('braze_dashboard_figures') }}),

figures as (

    select
        figure_date,
        'sessions' as metric,
        sessions as dashboard_count
    from given
    where sessions is not null

    union

    select
        figure_date,
        'purchases' as metric,
        purchases as dashboard_count
    from given
    where purchases is not null

),

-- Each row gets one cause at most, so that the causes add up.
counted as (

    select
        cast(started_at as date) as figure_date,
        'sessions' as metric,
        case when customer_id <> user_id then 'orphan' when status = 'open' then 'no end' end as cause
    from {{ ref('dim_braze_sessions') }}
    where status <> 'end_only'

    union all

    select
        cast(event_timestamp as date) as figure_date,
        'purchases' as metric,
        case when is_phantom then 'phantom' end as cause
    from {{ ref('fct_braze_purchases') }}
    where kind = 'purchase'

),

compared as (

    select
        figures.figure_date,
        figures.metric,
        figures.dashboard_count,
        count(counted.metric) as currents_count,
        count(counted.metric) - count(counted.cause) as naive_count,
        count(case when counted.cause = 'orphan' then 1 end) as explained_by_orphans,
        count(case when counted.cause = 'no end' then 1 end) as explained_by_missing_ends,
        count(case when counted.cause = 'phantom' then 1 end) as explained_by_phantoms
    from figures
    left join counted on figures.figure_date = counted.figure_date and figures.metric = counted.metric
    group by figures.figure_date, figures.metric, figures.dashboard_count

)

select
    *,
    dashboard_count - naive_count as gap,
    dashboard_count - currents_count as unexplained,
    figure_date in (select days.closed_date from {{ ref('rpt_braze_days') }} as days) as is_closed
from compared
