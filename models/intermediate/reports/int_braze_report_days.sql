-- The closed UTC days are one span. A local day is closed when all of it lies within that span.
with span as (

    select
        {{ braze_currents.from_micros(braze_currents.to_micros('cast(first_date as timestamp)') ~ ' - 1') }} as before_at,
        cast(open_from as timestamp) as after_at
    from {{ ref('stg_braze_latest_build') }}

)

select days.day as closed_date
from {{ ref('stg_braze_closed_days') }} as days
cross join span
where days.day > {{ braze_currents.local_date('span.before_at') }} and days.day < {{ braze_currents.local_date('span.after_at') }}
