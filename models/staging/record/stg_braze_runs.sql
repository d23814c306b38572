{{ config(alias='braze_runs', meta={'strategy': 'append', 'is_record': true}) }}
{%- do braze_currents.batch() %}
{%- set run = model.get('braze_batch', {}) %}
{%- set text = dbt.type_string() %}
-- Declarations are checked against the catalogue.
-- depends_on: {{ ref('braze_event_types') }}
-- depends_on: {{ ref('stg_braze_progress') }}

select
    {%- for column, type in {
        'build_id': 'integer', 'invocation_id': text, 'started_at': 'timestamp', 'as_of': 'timestamp', 'is_clock_given': 'boolean',
        'source_kind': text, 'open_from': 'date', 'restate_from': 'date', 'first_day': 'date',
    }.items() %}
    cast({{ braze_currents.literal(run.get(column)) }} as {{ type }}) as {{ column }},
    {%- endfor %}
    cast({{ braze_currents.literal(run.get('run_settings')) }} as {{ text }}) as settings
