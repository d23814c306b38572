{{ config(alias='braze_seals', meta={'strategy': 'append', 'is_record': true, 'is_log': true}) }}
{%- do braze_currents.batch() %}
-- depends_on: {{ ref('stg_braze_runs') }}

-- The snapshot adds a row for each day as it writes it.
{{ braze_currents.no_rows({'day': 'date', 'row_count': 'bigint', 'checksum': 'bigint', 'hash_probe': 'bigint', 'changed_at': 'timestamp'}) }}
