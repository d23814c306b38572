{%- set by_date = '(partition by ids.user_id order by ids.from_date)' %}

with spans as (

    select
        ids.user_id,
        ids.external_user_id,
        ids.from_date,
        coalesce(lead(ids.from_date) over {{ by_date }}, date '9999-12-31') as until_date,
        case
            when lag(ids.external_user_id) over {{ by_date }} is null then coalesce(lag(ids.from_date) over {{ by_date }}, date '1970-01-01')
        end as waited_from
    from {{ ref('int_braze_export_ids') }} as ids
    where not exists (
        select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
        where erased.user_id = ids.user_id
    )

),

sent as (

    -- An event goes out on its creation date, under its customer's external id on that day.
    select
        events.*,
        spans.external_user_id as sent_for,
        events.create_timestamp as sent_at
    from {{ ref('int_braze_events') }} as events
    inner join spans
        on
            events.user_id = spans.user_id
            and cast(events.create_timestamp as date) >= spans.from_date
            and cast(events.create_timestamp as date) < spans.until_date
    where spans.external_user_id is not null

    union all

    -- If the customer was anonymous then, it waits for the day on which they get one.
    select
        events.*,
        spans.external_user_id as sent_for,
        cast(spans.from_date as timestamp) as sent_at
    from {{ ref('int_braze_events') }} as events
    inner join spans
        on
            events.user_id = spans.user_id
            and cast(events.create_timestamp as date) >= spans.waited_from
            and cast(events.create_timestamp as date) < spans.from_date
    where spans.external_user_id is not null

)

select
    sent.*,
    sent.event_type || '|' || sent.event_id as row_id,
    {{ braze_currents.shown_json() }} as shown_fields,
    days.updated_at
from sent
inner join {{ ref('int_braze_export_days') }} as days on cast(sent.sent_at as date) = days.day
