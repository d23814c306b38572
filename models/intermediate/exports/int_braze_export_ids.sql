{{ config(
    materialized='braze_by_day',
    meta={'day': 'from_date', 'profile': 'user_id', 'is_weekly': true, 'keeps_days': true}
) }}

{%- set feature = braze_currents.built_in_features() | selectattr('name', '==', 'external_user_id') | first %}
{%- set plan = braze_currents.aggregate_plan(feature) %}
{%- set part = plan.parts[0] %}

with history as ({{ braze_currents.lifetime_history(plan.parts, ref('int_braze_profile_days'), ref('int_braze_profile_totals')) }}),

-- A profile hears of its own ids until it is merged, and then of its customer's. A merge starts it afresh.
news as (

    select
        history.user_id,
        history.user_id as customer_id,
        greatest(history.known_date, {{ braze_currents.batch_start() }}) as from_date,
        coalesce(counted.known_date, date '9999-12-31') as until_date,
        history.{{ part.name }} as latest
    from history
    left join {{ ref('int_braze_merges') }} as counted on history.user_id = counted.user_id
    -- A batch of many days skips the profiles that only repeat their id.
    where {{ braze_currents.batch_end() }} = {{ braze_currents.batch_start() }} + 1 or history.user_id in (
        {{ braze_currents.profiles_with_new_traits([feature], ref('int_braze_profile_days'), ref('int_braze_profile_totals')) }}
    )

    union all

    select
        paths.user_id,
        paths.into_id as customer_id,
        greatest(paths.from_date, history.known_date, {{ braze_currents.batch_start() }}) as from_date,
        paths.until_date,
        history.{{ part.name }} as latest
    from {{ ref('int_braze_merge_paths') }} as paths
    inner join history on paths.into_id = history.user_id

    union all

    select
        user_id,
        into_id as customer_id,
        greatest(from_date, {{ braze_currents.batch_start() }}) as from_date,
        until_date,
        null as latest
    from {{ ref('int_braze_merge_paths') }}

),

latest_ids as (

    select
        user_id,
        from_date,
        {{ part.merge.format(part.merge.format('latest')) }} over (partition by user_id, customer_id order by from_date) as latest
    from news
    where from_date < least(until_date, {{ braze_currents.batch_end() }}) and {{ braze_currents.in_scope('user_id') }}
    group by user_id, customer_id, from_date

),

-- Comparing with what was recorded, a merge that is supplied late takes effect on the next day to close.
states as (

    select
        user_id,
        from_date,
        {{ plan.finish.format('latest') }} as external_user_id
    from latest_ids
    {% call braze_currents.once_built() %}
    union all select user_id, from_date, external_user_id from {{ this }} where from_date < {{ braze_currents.batch_start() }}
    and {{ braze_currents.in_scope('user_id') }}
    {% endcall %}

),

changes as (

    select * from states
    qualify external_user_id is distinct from lag(external_user_id) over (partition by user_id order by from_date)

)

select
    user_id,
    external_user_id,
    from_date
from changes
where
    from_date >= {{ braze_currents.batch_start() }}
    and user_id not in (select erased.user_id from {{ ref('int_braze_erased_profiles') }} as erased)
