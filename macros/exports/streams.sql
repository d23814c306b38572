{#
    The events for which `condition` holds, each under its customer's external id, with the further `columns`.
    Those that waited for an id are a branch of their own, so that a filter on create_timestamp reaches both scans.
#}
{% macro export_stream(condition, columns) -%}
with spans as (

    select
        user_id,
        external_user_id,
        from_date,
        coalesce(lead(from_date) over (partition by user_id order by from_date), date '9999-12-31') as until_date,
        case
            when lag(external_user_id) over (partition by user_id order by from_date) is null
                then coalesce(lag(from_date) over (partition by user_id order by from_date), date '1970-01-01')
        end as waited_from
    from {{ ref('int_braze_export_ids') }}
    where user_id not in (select erased.user_id from {{ ref('int_braze_erased_profiles') }} as erased)

),

sent as (
    {%- for first, end, created_at in [
        ('from_date', 'until_date', 'events.create_timestamp'),
        ('waited_from', 'from_date', 'cast(spans.from_date as timestamp)'),
    ] %}

    select
        events.*,
        spans.external_user_id as sent_for,
        {{ created_at }} as sent_at
    from {{ ref('int_braze_events') }} as events
    inner join spans
        on
            events.user_id = spans.user_id
            and cast(events.create_timestamp as date) >= spans.{{ first }}
            and cast(events.create_timestamp as date) < spans.{{ end }}
    where spans.external_user_id is not null and ({{ condition }})
    {{ '\n    union all' if loop.first }}
    {%- endfor %}
)

select
    event_type || '|' || event_id as row_id,
    event_id,
    sent_for as external_user_id,
    app_group_id,
    event_type,
    event_timestamp,
    sent_at as create_timestamp,
    {{ columns | join(',\n    ') }},
    {{ braze_currents.shown_json() }} as properties,
    days.updated_at as UPDATED_AT
from sent
inner join {{ ref('int_braze_export_days') }} as days on cast(sent.sent_at as date) = days.day
{%- endmacro %}
