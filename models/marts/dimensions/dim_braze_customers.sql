{{ config(materialized='braze_table', meta={'is_sharded': true}) }}

{%- set features = braze_currents.built_in_features()
    | rejectattr('window_days') | rejectattr('aggregate', '==', 'days_since_last') | list %}

with history as ({{ braze_currents.lifetime_history(
    braze_currents.feature_parts(features), ref('int_braze_profile_days'), ref('int_braze_profile_totals')
) }}),

customers as (

    select
        profiles.customer_id,
        {{ braze_currents.merge_features(features, is_own='not profiles.is_orphaned', is_past='not history.is_future') }}
    from history
    inner join {{ ref('dim_braze_profiles') }} as profiles on history.user_id = profiles.user_id
    group by profiles.customer_id

)

select
    customer_id,
    {{ braze_currents.finish_features(features) }}
from customers
where customer_id not in (select erased.user_id from {{ ref('int_braze_erased_profiles') }} as erased)
