{{ config(
    materialized='braze_by_day',
    meta={'day': 'snapshot_date', 'profile': 'customer_id', 'is_weekly': true, 'is_snapshot': true}
) }}

{%- set features = braze_currents.built_in_features() + braze_currents.declared_features() %}
{%- set kinds = braze_currents.feature_kinds(features) %}
{%- set columns = braze_currents.running_columns(kinds.running) %}
{%- set profile_days, profile_totals = ref('int_braze_profile_days'), ref('int_braze_profile_totals') %}
{%- set start, end = braze_currents.batch_start(), braze_currents.batch_end() %}

with days as (

    select distinct day as snapshot_date
    from {{ braze_currents.ledger_ref('days') }}
    where {{ braze_currents.in_batch('day') }}

),

-- Each customer that an orphaned profile belongs to during the batch, itself included.
owners as (

    select
        user_id,
        into_id as customer_id,
        from_date,
        until_date
    from {{ ref('int_braze_merge_paths') }}
    where until_date > greatest(from_date, {{ start }}) and from_date < {{ end }}

    union all

    select
        user_id,
        user_id as customer_id,
        {{ start }} as from_date,
        known_date as until_date
    from {{ ref('int_braze_merges') }}
    where known_date > {{ start }}

),

changes as ({{ braze_currents.running_changes(columns, profile_days, profile_totals) }}),

-- All that a profile has done reaches its new customer on the day that the merge is known.
daily as (

    select
        coalesce(owners.customer_id, changes.user_id) as customer_id,
        greatest(changes.change_date, owners.from_date, {{ start }}) as from_date,
        min(coalesce(owners.until_date, {{ end }})) as merged_date,
        {{ braze_currents.merge_changes(columns, is_own='coalesce(owners.customer_id = owners.user_id, true)') }}
    from changes
    left join owners on changes.user_id = owners.user_id
    group by 1, 2

),

spans as (

    select
        customer_id,
        from_date,
        least(lead(from_date) over (partition by customer_id order by from_date), merged_date) as until_date,
        {{ braze_currents.run_changes(columns, 'so_far') }}
    from daily
    where customer_id not in (select erased.user_id from {{ ref('int_braze_erased_profiles') }} as erased)
    window so_far as (partition by customer_id order by from_date rows between unbounded preceding and current row)

)

{%- for kind in ['windows', 'lifetimes'] if kinds[kind] %},

-- Declared features that cannot be kept running, such as lists, are aggregated for each day.
{{ kind }} as (

    select
        days.snapshot_date,
        coalesce(owners.customer_id, parts.user_id) as customer_id,
        {{ braze_currents.merge_features(
            kinds[kind], is_own='coalesce(owners.customer_id = owners.user_id, true)', day='days.snapshot_date'
        ) }}
    from ({{ braze_currents.filled_parts(kinds[kind], profile_days, profile_totals) }}) as parts
    inner join days on parts.known_date <= days.snapshot_date and parts.until_date > days.snapshot_date
    left join owners on parts.user_id = owners.user_id
    where owners.user_id is null or (owners.from_date <= days.snapshot_date and owners.until_date > days.snapshot_date)
    group by 1, 2

)
{%- endfor %}

select
    days.snapshot_date,
    spans.customer_id,
    {{ braze_currents.finish_features(features, 'days.snapshot_date') }}
from spans
inner join days on spans.from_date <= days.snapshot_date and spans.until_date > days.snapshot_date
{%- for kind in ['windows', 'lifetimes'] if kinds[kind] %}
left join {{ kind }} on days.snapshot_date = {{ kind }}.snapshot_date and spans.customer_id = {{ kind }}.customer_id
{%- endfor %}
