{{ config(
    materialized='braze_by_day',
    meta={'day': 'snapshot_date', 'profile': 'customer_id', 'is_weekly': true, 'keeps_days': true, 'is_snapshot': true}
) }}

{%- set features = braze_currents.built_in_features() + braze_currents.declared_features() %}
{%- set families = braze_currents.feature_families(features) %}
{%- set built_in = ref('int_braze_profile_days'), ref('int_braze_profile_totals') %}
{%- set declared = ref('int_braze_declared_days'), ref('int_braze_declared_totals') %}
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

-- Other profiles keep the traits of the last totals. Where profiles are merged, even a repeated value can overtake another's.
changing as (

    {{ braze_currents.profiles_with_new_traits(families.running.traits, *built_in) }}
    union
    select user_id from owners
    union
    select customer_id as user_id from owners

)

{%- for family, members in families.running.items() %},
{%- set columns = braze_currents.running_columns(members) %}

-- All that a profile has done reaches its new customer on the day that the merge is known.
{{ family }}_changes as (

    select
        coalesce(owners.customer_id, changes.user_id) as customer_id,
        greatest(changes.change_date, owners.from_date, {{ start }}) as from_date,
        min(coalesce(owners.until_date, {{ end }})) as merged_date,
        {{ braze_currents.merge_changes(columns) }}
    from ({{ braze_currents.running_changes(family, columns, *(declared if family == 'declared' else built_in)) }}) as changes
    left join owners on changes.user_id = owners.user_id
    group by 1, 2

),

{{ family }}_spans as (

    select
        customer_id,
        from_date,
        least(lead(from_date) over (partition by customer_id order by from_date), merged_date) as until_date,
        {{ braze_currents.run_changes(columns, 'so_far') }}
    from {{ family }}_changes
    window so_far as (partition by customer_id order by from_date rows between unbounded preceding and current row)

)
{%- endfor %}

{%- for family, members in families.afresh.items() %},

{{ braze_currents.afresh_spans(family, members, *declared) }}
{%- endfor %}

{%- for family, members in dict(families.running, **families.afresh).items() %},

{{ family }} as (

    select
        {{ braze_currents.finish_text(members) }}
        customer_id,
        from_date,
        until_date
    from {{ family }}_spans
    {%- if family == 'traits' %}

    union all

    select
        {{ members | map(attribute='name') | join(', ') }},
        steady.user_id as customer_id,
        {{ start }} as from_date,
        {{ end }} as until_date
    from ({{ braze_currents.last_traits(members, built_in[1]) }}) as steady
    left join changing on steady.user_id = changing.user_id
    where changing.user_id is null
    {%- endif %}

)
{%- endfor %}

select
    days.snapshot_date,
    activity.customer_id,
    {{ braze_currents.finish_rest(features, 'days.snapshot_date') }}
from activity
inner join days on activity.from_date <= days.snapshot_date and activity.until_date > days.snapshot_date
{%- for family in dict(families.running, **families.afresh) if family != 'activity' %}
left join {{ family }}
    on
        activity.customer_id = {{ family }}.customer_id
        and days.snapshot_date >= {{ family }}.from_date and days.snapshot_date < {{ family }}.until_date
{%- endfor %}
where activity.customer_id not in (select erased.user_id from {{ ref('int_braze_erased_profiles') }} as erased)
