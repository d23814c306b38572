with figures as (

    select
        figure_date,
        'sessions' as metric,
        sessions as dashboard_count
    from {{ ref('stg_braze_dashboard_figures') }}
    where sessions is not null

    union distinct

    select
        figure_date,
        'purchases' as metric,
        purchases as dashboard_count
    from {{ ref('stg_braze_dashboard_figures') }}
    where purchases is not null

),

-- Each row gets one cause at most, so that the causes add up.
causes as (

    select
        session_date as figure_date,
        'sessions' as metric,
        app_group_id,
        case when is_orphaned then 'orphan' when not has_end then 'no end' end as cause
    from {{ ref('int_braze_report_sessions') }}

    union all

    select
        event_date as figure_date,
        'purchases' as metric,
        app_group_id,
        case when app_id is null then 'phantom' end as cause
    from {{ ref('int_braze_report_purchases') }}
    where kind = 'purchase'

),

compared as (

    select
        figures.figure_date,
        figures.metric,
        causes.app_group_id,
        figures.dashboard_count,
        count(causes.metric) as currents_count,
        count(causes.metric) - count(causes.cause) as naive_count,
        count(case when causes.cause = 'orphan' then 1 end) as explained_by_orphans,
        count(case when causes.cause = 'no end' then 1 end) as explained_by_missing_ends,
        count(case when causes.cause = 'phantom' then 1 end) as explained_by_phantoms
    from figures
    left join causes on figures.figure_date = causes.figure_date and figures.metric = causes.metric
    group by figures.figure_date, figures.metric, causes.app_group_id, figures.dashboard_count

)

select
    compared.*,
    compared.dashboard_count - compared.naive_count as gap,
    compared.dashboard_count - compared.currents_count as unexplained,
    days.closed_date is not null as is_closed
from compared
left join {{ ref('int_braze_report_days') }} as days on compared.figure_date = days.closed_date
