{{ config(alias='braze_files', meta={'strategy': 'append', 'is_record': true, 'is_log': true, 'lookups': [['build_id']]}) }}
{%- do braze_currents.batch() %}
-- depends_on: {{ ref('stg_braze_runs') }}

-- The event store adds a row for each file as it reads it.
{{ braze_currents.no_rows(braze_currents.file_columns()) }}
