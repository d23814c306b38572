{%- set scope = braze_currents.guard_scope() %}
{% call braze_currents.when_ready() %}
with days as (

    select day from {{ ref('stg_braze_closed_days') }}
    where day >= {{ scope.from_date }} and day >= {{ braze_currents.literal(braze_currents.snapshot_kept_from()) }}

),

since as (

    select max(changed_from) as day from {{ ref('stg_braze_builds') }}
    where merges_changed_from is not null

),

-- A profile is a customer from when it, or any profile merged into it, is known, until its own merge is.
arrivals as (

    select
        user_id as customer_id,
        first_known_date as from_date
    from {{ ref('dim_braze_profiles') }}

    union all

    select
        paths.into_id as customer_id,
        greatest(paths.from_date, profiles.first_known_date) as from_date
    from {{ ref('int_braze_merge_paths') }} as paths
    inner join {{ ref('dim_braze_profiles') }} as profiles on paths.user_id = profiles.user_id
    where profiles.first_known_date is not null

),

spans as (

    select
        min(arrivals.from_date) as from_date,
        coalesce(max(profiles.orphaned_date), date '9999-12-31') as until_date,
        {{ braze_currents.row_hash(['arrivals.customer_id']) }} as id_hash
    from arrivals
    inner join {{ ref('dim_braze_profiles') }} as profiles on arrivals.customer_id = profiles.user_id
    where not profiles.is_erased
    group by arrivals.customer_id

),

expected as (

    select
        days.day,
        count(*) as customers,
        sum(spans.id_hash) as checksum
    from spans
    inner join days on spans.from_date <= days.day and spans.until_date > days.day
    group by days.day

),

found as (

    select
        snapshot_date as day,
        count(*) as customers,
        sum({{ braze_currents.row_hash(['customer_id']) }}) as checksum,
        {{ dbt.bool_or('cast(last_session_at as date) > snapshot_date or days_since_last_purchase < 0') }} as sees_future
    from {{ ref('snapshot_braze_customers') }}
    where snapshot_date >= {{ scope.from_date }} or snapshot_date is null
    group by snapshot_date

)

select coalesce(expected.day, found.day) as day
from expected
full outer join found on expected.day = found.day
where
    found.sees_future
    or (
        (expected.customers is distinct from found.customers or expected.checksum is distinct from found.checksum)
        -- Days that closed under an earlier list of historical merges are left to their seals.
        and coalesce(coalesce(expected.day, found.day) >= (select since.day from since), true)
    )
{% endcall %}
