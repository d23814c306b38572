{{ config(
    alias='braze_model_progress',
    meta={'strategy': 'append', 'is_record': true, 'is_log': true},
    post_hook='{{ braze_currents.open_record() }}'
) }}
{%- do braze_currents.batch() %}
-- An upgrade reads the catalogue.
-- depends_on: {{ ref('braze_currents', 'braze_event_types') }}

-- Each model adds its own row once it is built.
{{ braze_currents.no_rows(braze_currents.progress_columns()) }}
