{{ config(materialized='braze_batches', meta={
    'strategy': 'days', 'day': 'from_date', 'closed_only': true, 'is_sharded': true, 'follows_inputs': true,
    'batch_events': 3000000, 'erase_by': 'customer_id', 'lookups': [['customer_id']],
}) }}
{%- set batch = braze_currents.batch() %}
{%- set by_date = '(partition by customer_id order by from_date)' %}
{%- set so_far = '(partition by customer_id order by from_date rows between unbounded preceding and current row)' %}
{%- set shared_traits = ['app_group_id', 'country', 'language', 'timezone', 'platform'] %}
{%- set traits = ['external_user_id'] + shared_traits %}

with last_sunday as {{ braze_currents.inlined() }} (

    select * from {{ ref('int_braze_profile_totals') }}
    where through_date = {{ braze_currents.add_days(batch.monday, -1) }}

),

since_sunday as {{ braze_currents.inlined() }} (

    select * from {{ ref('int_braze_profile_days') }}
    where known_date >= {{ batch.monday }} and known_date < {{ batch.end }}

),

owners as (

    select * from {{ ref('int_braze_owners') }}
    where from_date < {{ batch.end }} and until_date > {{ batch.start }}

),

-- Most events only repeat a profile's traits. Where profiles are merged, even a repeated value can overtake another's.
changing as (

    select since_sunday.user_id
    from since_sunday
    left join last_sunday on since_sunday.user_id = last_sunday.user_id
    where
        last_sunday.user_id is null
        {%- for trait in traits %}
        or {{ braze_currents.value_of('since_sunday.latest_' ~ trait) }} <> coalesce({{ braze_currents.value_of('last_sunday.latest_' ~ trait) }}, '')
        {%- endfor %}
    union distinct
    select user_id from owners
    union distinct
    select customer_id as user_id from owners

),

history as (

    {% for step, day in [('last_sunday', 'through_date'), ('since_sunday', 'known_date')] -%}
    select
        user_id,
        {%- for trait in traits %}
        latest_{{ trait }},
        {%- endfor %}
        {{ day }} as known_date
    from {{ step }}
    where user_id in (select changing.user_id from changing)
    {{ 'union all' if not loop.last }}
    {% endfor %}

),

-- The external id is the survivor's own. For the other traits, its own value sorts above any merged profile's.
customer_days as (

    select
        coalesce(owners.customer_id, history.user_id) as customer_id,
        greatest(history.known_date, coalesce(owners.from_date, {{ batch.start }}), {{ batch.start }}) as from_date,
        {%- for trait in shared_traits %}
        max(case when owners.customer_id <> history.user_id then '0' else '1' end || history.latest_{{ trait }}) as {{ trait }},
        {%- endfor %}
        max(case when coalesce(owners.customer_id = history.user_id, true) then history.latest_external_user_id end) as external_user_id
    from history
    left join owners on history.user_id = owners.user_id
    where
        history.known_date < coalesce(owners.until_date, {{ batch.end }})
        and {{ braze_currents.in_scope('coalesce(owners.customer_id, history.user_id)') }}
    group by 1, 2

),

running as (

    select
        customer_id,
        {%- for trait in traits %}
        {{ braze_currents.value_of('max(' ~ trait ~ ') over ' ~ so_far) }} as {{ trait }},
        {%- endfor %}
        from_date
    from customer_days
    {%- if batch.is_incremental %}

    union all

    select * from {{ this }}
    where from_date < {{ batch.start }} and customer_id in (select customer_days.customer_id from customer_days)
    {%- endif %}

),

compared as (

    select
        *,
        {%- for trait in traits %}
        ({{ trait }} is distinct from lag({{ trait }}) over {{ by_date }}) or
        {%- endfor %}
        lag(from_date) over {{ by_date }} is null as has_changed
    from running

)

select
    customer_id,
    {%- for trait in traits %}
    {{ trait }},
    {%- endfor %}
    from_date
from compared
where has_changed and from_date >= {{ batch.start }}
