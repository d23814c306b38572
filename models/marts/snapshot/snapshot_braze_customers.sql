{{ config(
    materialized='braze_by_day',
    meta={'day': 'snapshot_date', 'profile': 'customer_id', 'is_weekly': true, 'is_snapshot': true}
) }}

{%- set features = braze_currents.built_in_features() + braze_currents.declared_features() %}
{%- set lifetime = features | rejectattr('window_days') | list %}
{%- set windowed = features | selectattr('window_days') | list %}
{%- set longest = windowed | map(attribute='window_days') | max %}

with days as (

    select distinct day as snapshot_date
    from {{ braze_currents.ledger_ref('days') }}
    where {{ braze_currents.in_batch('day') }}

),

merged as (

    select
        days.snapshot_date,
        paths.user_id,
        paths.into_id
    from {{ ref('int_braze_merge_paths') }} as paths
    inner join days on paths.from_date <= days.snapshot_date and paths.until_date > days.snapshot_date

),

history as ({{ braze_currents.lifetime_history(
    braze_currents.feature_parts(lifetime), ref('int_braze_profile_days'), ref('int_braze_profile_totals')
) }}),

recent as (

    select * from {{ ref('int_braze_profile_days') }}
    where
        known_date > {{ braze_currents.batch_start() }} - {{ longest }}
        and known_date < {{ braze_currents.batch_end() }}
        and {{ braze_currents.in_scope('user_id') }}

),

lifetimes as (

    select
        days.snapshot_date,
        coalesce(merged.into_id, history.user_id) as customer_id,
        {{ braze_currents.merge_features(lifetime, is_own='merged.into_id is null') }}
    from history
    inner join days on history.known_date <= days.snapshot_date
    left join merged on days.snapshot_date = merged.snapshot_date and history.user_id = merged.user_id
    group by 1, 2

),

windows as (

    select
        days.snapshot_date,
        coalesce(merged.into_id, recent.user_id) as customer_id,
        {{ braze_currents.merge_features(windowed, day='days.snapshot_date', longest=longest) }}
    from recent
    inner join days on recent.known_date <= days.snapshot_date and recent.event_date > days.snapshot_date - {{ longest }}
    left join merged on days.snapshot_date = merged.snapshot_date and recent.user_id = merged.user_id
    group by 1, 2

)

select
    lifetimes.snapshot_date,
    lifetimes.customer_id,
    {{ braze_currents.finish_features(features, 'lifetimes.snapshot_date') }}
from lifetimes
left join windows on lifetimes.snapshot_date = windows.snapshot_date and lifetimes.customer_id = windows.customer_id
where lifetimes.customer_id not in (select erased.user_id from {{ ref('int_braze_erased_profiles') }} as erased)
