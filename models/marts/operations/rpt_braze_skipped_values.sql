{{ braze_currents.config_with_declarations() }}
{%- set plan = braze_currents.new_plan() %}
{%- do braze_currents.compile_features(plan) %}
{%- do braze_currents.compile_tables(plan) %}

with derived as ({{ braze_currents.derived_events(plan, ref('int_braze_events')) }}),

reads as (

    select
        0 as read_number,
        cast(null as {{ dbt.type_string() }}) as used_by,
        cast(null as {{ dbt.type_string() }}) as field
    {%- for read in plan.reads %}
    union all
    select {{ loop.index }}, {{ braze_currents.text(read.used_by) }}, {{ braze_currents.text(read.field) }}
    {%- endfor %}

),

-- A field can be read twice for one column, and is counted once.
judged as (

    select distinct
        derived.event_type,
        derived.event_id,
        derived.name,
        derived.create_timestamp,
        reads.used_by,
        reads.field,
        case
            when reads.read_number = 0 then cast(null as {{ dbt.type_string() }})
            {%- for read in plan.reads %}
            when reads.read_number = {{ loop.index }} and {{ read.match }} then {{ read.reason }}
            {%- endfor %}
        end as reason
    from derived
    cross join reads
    -- Erasure removes values on purpose.
    where
        derived.user_id is not null
        and not exists (
            select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
            where erased.user_id = derived.user_id
        )

)

select
    cast(create_timestamp as date) as create_date,
    used_by,
    field,
    case when event_type = 'users.behaviors.CustomEvent' then name else event_type end as event,
    reason,
    count(*) as event_count
from judged
where reason is not null
group by 1, 2, 3, 4, 5
