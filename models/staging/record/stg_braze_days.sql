{{ config(alias='braze_days', meta={'strategy': 'append', 'is_record': true}) }}
{%- set batch = braze_currents.batch() %}
{#- A day is closed by each build that covers it, and the last one counts. So all builds since the last row here are taken as one. #}
{%- set closed_id = batch.is_incremental and braze_currents.fetch_one('select coalesce(max(build_id), 0) as id from ' ~ this).id or 0 %}
{%- set build = batch.is_incremental and braze_currents.builds_since(closed_id) or {} %}
{%- set first = braze_currents.literal([build.changed_from or build.open_from, build.first_date] | max if build else batch.first_date) %}

with days as ({{ braze_currents.day_range(first, braze_currents.literal(build.open_from or batch.first_date)) }}),

seals as ({{ braze_currents.event_seals(ref('stg_braze_event_store'), first) }}),

excluded as (

    select
        cast(store.create_timestamp as date) as day,
        count(*) as row_count
    from {{ ref('stg_braze_event_store') }} as store
    where store.outcome = 'stored' and store.create_timestamp >= cast({{ first }} as timestamp) and exists (
        select 1 from {{ ref('stg_braze_excluded_events') }} as excluded
        where excluded.is_excluded and excluded.build_id = store.build_id and excluded.delivery_id = store.delivery_id
    )
    group by 1

),

earlier as (

    select max(open_from) as open_from from {{ ref('stg_braze_builds') }}
    where build_id <= {{ closed_id }}

)

select
    build.build_id,
    days.day,
    build.built_at as closed_at,
    case
        when days.day < earlier.open_from then 'restating'
        when days.day = {{ braze_currents.add_days('cast(build.as_of as date)', -1) }} and (earlier.open_from is not null or days.day = {{ first }})
            then 'live'
        else 'backfill'
    end as closed_by,
    coalesce(seals.row_count, 0) as row_count,
    coalesce(excluded.row_count, 0) as excluded_count,
    coalesce(seals.checksum, 0) as checksum,
    {{ braze_currents.hash_probe() }} as hash_probe
from days
cross join {{ ref('stg_braze_latest_build') }} as build
cross join earlier
left join seals on days.day = seals.day
left join excluded on days.day = excluded.day
