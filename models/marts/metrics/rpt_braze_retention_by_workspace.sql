with sessions as (

    select
        customer_id,
        customer_app_group_id as app_group_id,
        started_at,
        is_first_session,
        {{ braze_currents.monday_of('session_date') }} as activity_week
    from {{ ref('int_braze_report_sessions') }}
    where customer_id is not null

),

-- A customer whose earliest session is not a FirstSession is older than the export, and would flatter a cohort.
members as (

    select
        customer_id,
        app_group_id,
        min(activity_week) as cohort_week,
        coalesce(min(case when is_first_session then started_at end) = min(started_at), false) as is_new
    from sessions
    group by customer_id, app_group_id

),

cohorts as (

    select
        cohort_week,
        is_new,
        app_group_id,
        count(*) as cohort_customers
    from members
    group by cohort_week, is_new, app_group_id

),

visits as (

    select
        members.cohort_week,
        members.is_new,
        members.app_group_id,
        sessions.activity_week,
        count(distinct sessions.customer_id) as active_customers
    from sessions
    inner join members on sessions.customer_id = members.customer_id
    group by members.cohort_week, members.is_new, members.app_group_id, sessions.activity_week

),

weeks as (

    select
        {{ braze_currents.monday_of('closed_date') }} as activity_week,
        count(*) = 7 as is_complete
    from {{ ref('int_braze_report_days') }}
    group by 1

)

select
    cohorts.cohort_week,
    cohorts.app_group_id,
    cohorts.is_new,
    cast({{ braze_currents.days_between('cohorts.cohort_week', 'weeks.activity_week') }} / 7 as integer) as weeks_since,
    cohorts.cohort_customers,
    coalesce(visits.active_customers, 0) as active_customers,
    {{ braze_currents.share('coalesce(visits.active_customers, 0)', 'cohorts.cohort_customers') }} as retention,
    weeks.is_complete
from cohorts
inner join weeks on cohorts.cohort_week <= weeks.activity_week
left join visits
    on
        cohorts.cohort_week = visits.cohort_week
        and cohorts.is_new = visits.is_new
        and coalesce(cohorts.app_group_id, '') = coalesce(visits.app_group_id, '')
        and weeks.activity_week = visits.activity_week
