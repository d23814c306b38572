{{ config(
    materialized='braze_batches' if var('braze_features', none) else 'view',
    cluster_by='snapshot_date',
    meta={
        'may_be_view': true, 'strategy': 'days', 'day': 'snapshot_date', 'closed_only': true, 'has_retention': true,
        'erase_by': 'customer_id', 'is_sharded': true, 'follows_inputs': true
    }
) }}
{%- set batch = braze_currents.batch() %}
{%- set declared_days, declared_totals = ref('int_braze_declared_days'), ref('int_braze_declared_totals') %}
{%- set windows = braze_currents.declared_features() | sort(attribute='name') | groupby('window_days', default=0) %}

with days as (

    select day from {{ ref('stg_braze_closed_days') }}
    where {{ braze_currents.in_batch('day') }}

),

owners as (  -- noqa: ST03

    select * from {{ ref('int_braze_owners') }}
    where until_date > {{ batch.start }} and from_date < {{ batch.end }}

),

{% for length, features in windows -%}
{%- set name = 'window_' ~ length if length else 'lifetime' %}
{%- set columns = braze_currents.all_parts(features) | map(attribute='name') | list %}
{%- set first = braze_currents.add_days(batch.start, 1 - length) if length else batch.monday %}
{{ name }}_history as (

    select
        user_id,
        known_date,
        {{ braze_currents.add_days('event_date', length) if length else batch.end }} as until_date,
        {{ columns | join(', ') }}
    from {{ declared_days }}
    where known_date >= {{ first }} and known_date < {{ batch.end }} and ({{ columns | join(' is not null or ') }} is not null)
    {%- if not length %}

    union all

    select user_id, through_date, {{ batch.end }}, {{ columns | join(', ') }}
    from {{ declared_totals }}
    where through_date = {{ braze_currents.add_days(batch.monday, -1) }}
    {%- endif %}

),

-- A part counts for a customer while it is known, in the window, and theirs.
{{ name }}_parts as (

    select
        coalesce(owners.customer_id, history.user_id) as customer_id,
        greatest(history.known_date, coalesce(owners.from_date, {{ batch.start }}), {{ batch.start }}) as counts_from,
        least(history.until_date, coalesce(owners.until_date, {{ batch.end }}), {{ batch.end }}) as counts_until,
        case when owners.customer_id <> history.user_id then '0' else '1' end as own_rank,
        {{ columns | join(', ') }}
    from {{ name }}_history as history
    left join owners on history.user_id = owners.user_id
    where {{ braze_currents.in_scope('coalesce(owners.customer_id, history.user_id)') }}

),

-- Values change only on the days that a part starts or stops counting, so only those days are aggregated.
{{ name }}_spans as (

    select
        customer_id,
        from_date,
        lead(from_date, 1, {{ batch.end }}) over (partition by customer_id order by from_date) as until_date
    from (
        select customer_id, counts_from as from_date from {{ name }}_parts where counts_from < counts_until
        union distinct
        select customer_id, counts_until from {{ name }}_parts where counts_from < counts_until and counts_until < {{ batch.end }}
    ) as changes

),

{{ name }} as (

    select
        spans.customer_id,
        spans.from_date as span__from,
        spans.until_date as span__until
        {%- for feature in features %},
        {#- An attribute's last value is the survivor's own first, as with the built-in country. #}
        {%- set is_attribute = feature.aggregate == 'last' and feature.event in ('users.profile.Update', ['users.profile.Update']) %}
        {{ braze_currents.aggregated(feature, rank=is_attribute and 'parts.own_rank') }} as {{ braze_currents.own_column(feature.name) }}
        {%- endfor %}
    from {{ name }}_parts as parts
    inner join {{ name }}_spans as spans
        on parts.customer_id = spans.customer_id and parts.counts_from <= spans.from_date and parts.counts_until > spans.from_date
    group by spans.customer_id, spans.from_date, spans.until_date

),

{% endfor -%}
customers as (

    select cast(null as {{ dbt.type_string() }}) as customer_id from days
    where false
    {%- for length, features in windows %}
    union distinct
    select customer_id from {{ 'window_' ~ length if length else 'lifetime' }}
    {%- endfor %}

)

select
    days.day as snapshot_date,
    customers.customer_id
    {%- for length, features in windows %}{% for feature in features %},
    {{ 'window_' ~ length if length else 'lifetime' }}.{{ braze_currents.own_column(feature.name) }}
    {%- endfor %}{% endfor %}
from customers
cross join days
{%- for length, features in windows %}
{%- set name = 'window_' ~ length if length else 'lifetime' %}
left join {{ name }} on customers.customer_id = {{ name }}.customer_id and days.day >= {{ name }}.span__from and days.day < {{ name }}.span__until
{%- endfor %}
where not exists (
    select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
    where erased.user_id = customers.customer_id
)
