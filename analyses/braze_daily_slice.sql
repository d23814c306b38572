-- The right and the wrong way to read "yesterday's events" each morning, and how many rows the wrong one loses.
--   Right: where cast(create_timestamp as date) = yesterday. Every event is read exactly once.
--   Wrong: where cast(event_timestamp as date) = yesterday. What arrives after that morning is never read.
-- braze_rows_lost_by_event_date lists the rows.
with events as (

    select
        cast(event_timestamp as date) as event_date,
        cast(create_timestamp as date) as create_date
    from {{ ref('fct_braze_events') }}

),

right_slices as (

    select
        create_date,
        count(*) as events
    from events
    group by create_date

),

wrong_slices as (

    select
        event_date,
        count(case when create_date <= event_date then 1 end) as events,
        count(case when create_date > event_date then 1 end) as lost
    from events
    group by event_date

)

select
    days.closed_date,
    coalesce(right_slices.events, 0) as read_by_create_date,
    coalesce(wrong_slices.events, 0) as read_by_event_date,
    coalesce(wrong_slices.lost, 0) as lost_by_event_date
from {{ ref('rpt_braze_days') }} as days
left join right_slices on days.closed_date = right_slices.create_date
left join wrong_slices on days.closed_date = wrong_slices.event_date
order by days.closed_date
