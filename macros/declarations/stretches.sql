{#
    The steps that narrow a block model to what a batch changes: the `stretches` of each customer's time to redo, the
    blocks in them that are `replaced`, and the events `searched` for the new ones.
#}
{% macro block_stretches(plan, block, key, gap, batch) %}
{%- set roots = braze_currents.ref('braze_currents', 'int_braze_merge_roots') %}
{%- set erased = braze_currents.ref('braze_currents', 'stg_braze_erased_profiles') %}
{%- set recently = "timestamp '" ~ (batch.first_date - modules.datetime.timedelta(2)) ~ " 00:00:00'" %}
{%- set reach = braze_currents.seconds(gap or 0) %}
-- The profiles that changed customer or were erased since the table was built.
moves as (

    select moved.user_id, moved.from_id, coalesce(roots.into_id, moved.user_id) as to_id
    from (
        select user_id, from_id, build_id from {{ braze_currents.ref('braze_currents', 'int_braze_profile_moves') }}
        union all
        select user_id, cast(null as {{ dbt.type_string() }}) as from_id, build_id from {{ erased }}
    ) as moved
    left join {{ roots }} as roots on moved.user_id = roots.user_id
    where {{ batch.is_first }} and moved.build_id > {{ batch.after_build_id }}

),

heirs as (

    select coalesce(from_id, to_id) as from_id, to_id from moves
    union distinct
    select from_id, from_id as to_id from moves

),

-- No block can stand for an erased profile's events, so those that count for a living customer are read whole.
new_events as (

    select * from customer_events where create_timestamp >= '{{ batch.first_date }}'
    union all
    select * from customer_events
    where user_id in (
        select moves.user_id from moves
        where moves.user_id in (select erased.user_id from {{ erased }} as erased)
            and not exists (select 1 from {{ erased }} as erased where erased.user_id = moves.to_id)
    )

),

-- Split by inactivity, a stretch starts from one day's changes, so that a wrong clock does not span a customer's history.
changes as (

    select customer_id, {{ block.key }} as block_key, event_timestamp as started_at, event_timestamp as ended_at, known_at
    from ({{ braze_currents.derived_events(plan, 'new_events') }}) as derived
    where {{ block.match }} and {{ block.key }} is not null
    union all
    select heirs.to_id, {{ 'cast(built.started_at as date)' if gap else 'built.' ~ key }}, built.started_at, built.ended_at, built.started_at
    from {{ this }} as built
    inner join heirs on built.customer_id = heirs.from_id

),

touched as (

    select customer_id, block_key, min(started_at) as started_at, max(ended_at) as ended_at, min(known_at) as known_at
    from changes
    group by customer_id, block_key

),

neighbours as (

    select * from {{ this }}
    {%- if key != 'block_key' %}
    where ended_at >= {{ recently }} - {{ reach }} or customer_id in (select customer_id from touched where started_at < {{ recently }})
    {%- endif %}

),

-- Each is widened to the blocks that it touches. No event is known before it happens, so known_from bounds the search.
stretches as (

    select
        touched.customer_id,
        touched.block_key,
        min(least(touched.started_at, coalesce(neighbours.started_at, touched.started_at))) as started_at,
        max(greatest(touched.ended_at, coalesce(neighbours.ended_at, touched.ended_at))) as ended_at,
        min(least(touched.known_at, coalesce(neighbours.started_at, touched.known_at))) as known_from
    from touched
    left join neighbours on touched.customer_id = neighbours.customer_id and
        {% if gap -%}
        neighbours.started_at <= touched.ended_at + {{ reach }} and neighbours.ended_at >= touched.started_at - {{ reach }}
        {%- else -%}
        touched.block_key = neighbours.{{ key }}
        {%- endif %}
    group by touched.customer_id, touched.block_key

),

replaced as (

    select * from neighbours
    where exists (
        select 1 from stretches
        where stretches.customer_id = neighbours.customer_id
            and {{ 'neighbours.started_at between stretches.started_at and stretches.ended_at' if gap else 'stretches.block_key = neighbours.' ~ key }}
    )

),

far as (

    select customer_id, known_from from stretches
    where known_from < {{ recently }} and not exists (select 1 from {{ erased }} as erased where erased.user_id = stretches.customer_id)

),

-- Most stretches are recent, and their events are found by date. The few that reach far back are found by profile.
searched as (

    select * from customer_events where known_at >= {{ recently }}
    union all
    select * from customer_events
    where known_at < {{ recently }} and known_at >= (select min(known_from) from far) and user_id in (
        select customer_id from far
        union all
        select roots.user_id from {{ roots }} as roots inner join far on roots.into_id = far.customer_id
    )

)
{%- endmacro %}
