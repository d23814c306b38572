{#
    A query for the closed days that a table has reached, so that an interrupted build shows no half-made day.
    `updated_at` is when a day's rows were last computed: by closing, by restating or after a change of settings.
#}
{% macro export_days(model_name) -%}
    {%- set builds = braze_currents.ledger_ref('builds') -%}
    select day, greatest(closed_at, (select max(built_at) from {{ builds }} where is_redefined)) as updated_at
    from ({{ braze_currents.closed_days() }}) as closed
    where greatest(build_id, (select max(build_id) from {{ builds }} where is_redefined)) <= (
        select max_by(build_id, run_number) from {{ braze_currents.ledger('progress') }}
        where model_id = 'model.braze_currents.{{ model_name }}'
    )
{%- endmacro %}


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
inner join ({{ braze_currents.export_days('int_braze_export_ids') }}) as days on cast(sent.sent_at as date) = days.day
{%- endmacro %}
