{{ config(alias='braze_builds', meta={'strategy': 'append', 'is_record': true}, post_hook='{{ braze_currents.log_build() }}') }}
{%- set batch = braze_currents.batch() %}
{%- set previous = batch.is_incremental and braze_currents.last_row(this) or {} %}
{%- set previous_id = previous.build_id or 0 %}
{%- set was_open_from = braze_currents.literal(previous.open_from or braze_currents.earliest_date()) %}
-- depends_on: {{ ref('stg_braze_erased_profiles') }}

with run as (

    select * from {{ ref('stg_braze_runs') }}
    where build_id = {{ batch.build_id }} and build_id > {{ previous_id }}

),

-- With no as_of, a day closes only once every feed has a file from a later day, and all of its own could be fetched.
open_days as (

    select cast(as_of as date) as day from run

    union all

    select coalesce(cast(feeds.last_file_at as date), {{ was_open_from }}) as day
    from {{ ref('stg_braze_feeds') }} as feeds
    inner join run on feeds.build_id = run.build_id and not run.is_clock_given

    union all

    select cast(files.delivered_at as date) as day
    from {{ ref('stg_braze_files') }} as files
    inner join run on files.build_id = run.build_id and not run.is_clock_given
    where files.is_unreachable and cast(files.delivered_at as date) >= {{ was_open_from }}

),

silent as (

    select
        feeds.feed,
        feeds.last_file_at
    from {{ ref('stg_braze_feeds') }} as feeds
    inner join run on feeds.build_id = run.build_id and run.source_kind <> 'demo'
    where coalesce({{ braze_currents.hours_between('feeds.last_file_at', 'run.as_of') }} > {{ braze_currents.setting('max_feed_lag_hours') | float }}, true)
    order by feeds.last_file_at nulls first, feeds.feed
    limit 1

),

-- Restating reopens days, and so does an earlier event that has gained or lost an exclusion.
reopened as (

    select min(day) as day
    from (
        select restate_from as day from run
        union all
        select cast(store.create_timestamp as date) as day
        from {{ ref('stg_braze_excluded_events') }} as excluded
        inner join {{ ref('stg_braze_event_store') }} as store
            on excluded.build_id = store.build_id and excluded.delivery_id = store.delivery_id
        where excluded.changed_build_id > {{ previous_id }} and excluded.build_id <= {{ previous_id }} and store.outcome = 'stored'
    ) as reasons

),

included as {{ braze_currents.inlined() }} (

    select * from {{ ref('stg_braze_event_store') }} as store
    where store.outcome = 'stored' and not exists (
        select 1 from {{ ref('stg_braze_excluded_events') }} as excluded
        where excluded.is_excluded and excluded.build_id = store.build_id and excluded.delivery_id = store.delivery_id
    )

),

new_events as (

    select
        included.create_timestamp,
        case
            when included.delivered_at < included.create_timestamp - {{ braze_currents.seconds(86400) }}
                and cast(included.delivered_at as date) >= coalesce(run.first_day, date '1970-01-01') then cast(included.delivered_at as date)
        end as late_date
    from included
    cross join run
    where included.build_id > {{ previous_id }}

),

counted as (

    select
        count(*) as stored_count,
        count(late_date) as late_count,
        min(late_date) as late_from,
        cast(min(create_timestamp) as date) as first_date
    from new_events

),

-- Only reopening can move the first day later, so only then is all of history read.
first_days as (

    select first_date as day from counted
    union all
    select cast({{ braze_currents.literal(previous.get('first_date')) }} as date) as day from reopened
    where day is null
    union all
    select cast(min(create_timestamp) as date) as day from included
    where exists (select 1 from reopened where reopened.day is not null)

),

changed_inputs as (

    select
        min(coalesce(rate_date, cast(merged_at as date))) as changed_from,
        cast(min(merged_at) as date) as merges_changed_from
    from {{ ref('stg_braze_inputs') }}
    where coalesce(removed_build_id, added_build_id) > {{ previous_id }} and {{ previous_id }} > 0

)

select
    run.build_id,
    {{ braze_currents.format_version() }} as format_version,
    run.source_kind,
    run.started_at as built_at,
    run.as_of,
    coalesce((select min(first_days.day) from first_days), cast(run.as_of as date)) as first_date,
    greatest((select min(open_days.day) from open_days), {{ was_open_from }}) as open_from,
    reopened.day as restated_from,
    least(coalesce(reopened.day, {{ was_open_from }}), {{ was_open_from }}) as changed_from,
    changed_inputs.changed_from as inputs_changed_from,
    changed_inputs.merges_changed_from,
    case when {{ braze_currents.changes_exported_rows(previous) }} then run.started_at end as resent_at,
    run.settings,
    counted.stored_count,
    counted.late_count,
    counted.late_from,
    silent.feed as silent_feed,
    silent.last_file_at as silent_since
from run
cross join reopened
cross join counted
cross join changed_inputs
left join silent on true
