{# Returns the names that a window model's own columns take. #}
{% macro check_window(label, window) %}
    {% do braze_currents.check_keys(label, window, ['event', 'where', 'anchor', 'aggregates']) %}
    {% if window.anchor not in ('first', 'every') %}
        {% do braze_currents.refuse(label, "anchor must be 'first' or 'every'.") %}
    {% endif %}
    {{ return(['customer_id', 'event_type', 'event_id', 'user_id', 'anchored_at', 'known_at']) }}
{% endmacro %}


{% macro span_hours() %}{{ return({'days_before': -24, 'hours_before': -1, 'days_after': 24, 'hours_after': 1}) }}{% endmacro %}


{# An aggregate's span in hours: negative before the anchor, and 0 for the anchor itself. #}
{% macro span_of(label, entry, taken) %}
    {% set key = braze_currents.one_key_of(label, entry, braze_currents.span_hours() | list) %}
    {% set hours = braze_currents.span_hours().get(key, 0) %}
    {% if key %}
        {% do braze_currents.check_whole_number(label, entry, key, 3660 * 24 // hours | abs) %}
    {% endif %}
    {% if hours > 0 %}
        {% do braze_currents.check_column_name(label ~ ', with _is_complete', entry.name ~ '_is_complete', taken) %}
    {% endif %}
    {{ return(hours * entry.get(key, 0)) }}
{% endmacro %}


{# The whole of a window model: one row per anchor event, with aggregates over spans around it. See docs/features.md. #}
{% macro windows() %}
    {%- do braze_currents.declare_table('window', kwargs, {'strategy': 'whole'}) %}
    {%- if not execute %}{{ return('select 1') }}{% endif %}
    {%- set plan = braze_currents.new_plan() %}
    {%- set window = braze_currents.compile_table(plan, 'window', model.name, kwargs) %}
    {%- set spans = window.aggregates | map(attribute='span') | list + [0] %}

with events as {{ braze_currents.computed_once() }} (

    select
        {%- for part in plan.contributions %}
        derived.{{ part }},
        {%- endfor %}
        coalesce(roots.into_id, derived.user_id) as customer_id,
        derived.user_id,
        derived.event_type,
        derived.event_id,
        derived.event_timestamp,
        derived.known_at,
        derived.{{ window.match }} as is_anchor
    from ({{ braze_currents.derived_events(plan, braze_currents.ref('braze_currents', 'int_braze_events')) }}) as derived
    left join {{ braze_currents.ref('braze_currents', 'int_braze_merge_roots') }} as roots on derived.user_id = roots.user_id
    where derived.user_id is not null

),

anchors as (

    select customer_id, user_id, event_type, event_id, event_timestamp, known_at
    from (
        select *, row_number() over (partition by customer_id order by event_timestamp, {{ braze_currents.bytewise('event_id') }}, event_type) as place
        from events
        where is_anchor
    ) as matching
    where {{ 'place = 1' if kwargs.anchor == 'first' else 'true' }} and not exists (
        select 1 from {{ braze_currents.ref('braze_currents', 'stg_braze_erased_profiles') }} as erased
        where erased.user_id = matching.customer_id
    )

),

-- Whose each of a customer's profiles was when an anchor became known: on the eve of that day, and after that owner's own merge.
owners as (

    select
        moments.known_at,
        profiles.user_id,
        coalesce(paths.into_id, profiles.user_id) as eve_id,
        case when merges.known_at <= moments.known_at then merges.orphaned_by_id else coalesce(paths.into_id, profiles.user_id) end as next_id
    from (select distinct customer_id, known_at from anchors) as moments
    inner join (select distinct customer_id, user_id from events) as profiles on moments.customer_id = profiles.customer_id
    left join {{ braze_currents.ref('braze_currents', 'int_braze_merge_paths') }} as paths
        on profiles.user_id = paths.user_id and paths.from_date < cast(moments.known_at as date) and paths.until_date >= cast(moments.known_at as date)
    left join {{ braze_currents.ref('braze_currents', 'int_braze_merges') }} as merges on coalesce(paths.into_id, profiles.user_id) = merges.user_id

),

nearby as (

    select
        {%- for part in plan.contributions %}
        events.{{ part }},
        {%- endfor %}
        anchors.*,
        events.event_timestamp as happened_at,
        events.event_type = anchors.event_type and events.event_id = anchors.event_id as is_itself,
        events.known_at <= anchors.known_at and (theirs.next_id in (own.eve_id, own.next_id) or theirs.eve_id = own.next_id) as was_known
    from anchors
    inner join events on anchors.customer_id = events.customer_id
        and events.event_timestamp >= anchors.event_timestamp + {{ braze_currents.seconds(3600 * spans | min) }}
        and events.event_timestamp <= anchors.event_timestamp + {{ braze_currents.seconds(3600 * spans | max) }}
    inner join owners as own on anchors.user_id = own.user_id and anchors.known_at = own.known_at
    inner join owners as theirs on events.user_id = theirs.user_id and anchors.known_at = theirs.known_at

)

select
    customer_id,
    event_type,
    event_id,
    user_id,
    event_timestamp as anchored_at,
    known_at
    {%- for entry in window.aggregates %},
    {%- set edge = 'event_timestamp + ' ~ braze_currents.seconds(3600 * entry.span) %}
    {%- set only = 'was_known and happened_at < event_timestamp and happened_at >= ' ~ edge if entry.span < 0
        else 'not is_itself and happened_at >= event_timestamp and happened_at < ' ~ edge if entry.span else 'is_itself' %}
    {{ braze_currents.or_empty(entry, braze_currents.aggregated(entry, only)) }} as {{ braze_currents.own_column(entry.name) }}
    {%- if entry.span > 0 %},
    {{ edge }} <= (select cast(open_from as timestamp) from {{ braze_currents.ref('braze_currents', 'stg_braze_latest_build') }}) as {{ entry.name }}_is_complete
    {%- endif %}
    {%- endfor %}
from nearby
group by customer_id, event_type, event_id, user_id, event_timestamp, known_at
{% endmacro %}
