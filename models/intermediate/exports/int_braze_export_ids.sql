{{ config(materialized='braze_batches', meta={
    'strategy': 'days', 'day': 'from_date', 'closed_only': true, 'batch_events': 20000000, 'keeps_days': true, 'erase_by': 'user_id',
    'lookups': [['user_id']],
}) }}
{%- set batch = braze_currents.batch() %}

with customer_ids as (

    select
        customer_id,
        external_user_id,
        greatest(from_date, {{ batch.start }}) as from_date,
        coalesce(lead(from_date) over (partition by customer_id order by from_date), {{ batch.end }}) as until_date
    from {{ ref('int_braze_customer_traits') }}
    where from_date < {{ batch.end }}

),

-- A profile goes by its own id until it is merged, and then by its customer's.
profile_ids as (

    select
        ids.customer_id as user_id,
        ids.external_user_id,
        ids.from_date,
        least(ids.until_date, coalesce(merged.known_date, ids.until_date)) as until_date
    from customer_ids as ids
    left join {{ ref('int_braze_merges') }} as merged on ids.customer_id = merged.user_id

    union all

    select
        paths.user_id,
        ids.external_user_id,
        greatest(ids.from_date, paths.from_date) as from_date,
        least(ids.until_date, paths.until_date) as until_date
    from customer_ids as ids
    inner join {{ ref('int_braze_merge_paths') }} as paths on ids.customer_id = paths.into_id

),

-- Comparing with what was recorded, a merge that is supplied late takes effect on the next day to close.
states as (

    select
        user_id,
        external_user_id,
        from_date
    from profile_ids
    where from_date < until_date
    {%- if batch.is_incremental %}

    union all

    select user_id, external_user_id, from_date from {{ this }}
    where from_date < {{ batch.start }}
    {%- endif %}

),

compared as (

    select
        *,
        lag(external_user_id) over (partition by user_id order by from_date) as earlier_id
    from states
    where {{ braze_currents.in_scope('user_id') }}

)

select
    user_id,
    external_user_id,
    from_date
from compared
where
    from_date >= {{ batch.start }}
    and external_user_id is distinct from earlier_id
    and not exists (
        select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
        where erased.user_id = compared.user_id
    )
