{# The expressions that differ between engines. A port supplies `<adapter>__<name>` for each. #}

{# Any text as a string literal. #}
{% macro text(value) %}{{ return(adapter.dispatch('text', 'braze_currents')(value | string)) }}{% endmacro %}

{# Any text as an identifier. #}
{% macro identifier(name) %}{{ return(adapter.dispatch('identifier', 'braze_currents')(name)) }}{% endmacro %}

{% macro days_between(earlier, later) %}{{ return(adapter.dispatch('days_between', 'braze_currents')(earlier, later)) }}{% endmacro %}

{# A query for `day`: each date from `first` to before `end`. #}
{% macro day_range(first, end) %}{{ return(adapter.dispatch('day_range', 'braze_currents')(first, end)) }}{% endmacro %}

{% macro to_micros(timestamp) %}{{ return(adapter.dispatch('to_micros', 'braze_currents')(timestamp)) }}{% endmacro %}

{% macro from_micros(micros) %}{{ return(adapter.dispatch('from_micros', 'braze_currents')(micros)) }}{% endmacro %}

{# A column of the given SQL type as a UTC timestamp without a zone. #}
{% macro utc(column, type) %}{{ return(adapter.dispatch('utc', 'braze_currents')(column, type)) }}{% endmacro %}

{% macro byte_length(value) %}{{ return(adapter.dispatch('byte_length', 'braze_currents')(value)) }}{% endmacro %}

{% macro sha256(value) %}{{ return(adapter.dispatch('sha256', 'braze_currents')(value)) }}{% endmacro %}

{# A fast hash of the values, from 0 to 2^32. Sums of it are checksums that rows can be added to and taken from. #}
{% macro row_hash(values) %}{{ return(adapter.dispatch('row_hash', 'braze_currents')(values | join(', '))) }}{% endmacro %}

{% macro is_json(value) %}{{ return(adapter.dispatch('is_json', 'braze_currents')(value)) }}{% endmacro %}

{# The text at a path of keys and list positions in valid JSON. #}
{% macro json_text(value, path) %}{{ return(adapter.dispatch('json_text', 'braze_currents')(value, [path] if path is string else path)) }}{% endmacro %}

{# JSON text from {key: SQL expression}. #}
{% macro json_object(values) %}{{ return(adapter.dispatch('json_object', 'braze_currents')(values)) }}{% endmacro %}

{# One JSON object, sorted by key, of the objects' entries: less nulls, '' and '[REDACTED]', and only `keys` if given. #}
{% macro json_pick(objects, keys) %}{{ return(adapter.dispatch('json_pick', 'braze_currents')(objects, keys)) }}{% endmacro %}

{# A column of the given SQL type as text: JSON if it is nested, and a JSON string without its quotes. #}
{% macro column_text(column, type) %}{{ return(adapter.dispatch('column_text', 'braze_currents')(column, type)) }}{% endmacro %}

{# The rows that a query returned, with timestamps as naive UTC. #}
{% macro fetched(rows) %}{{ return(adapter.dispatch('fetched', 'braze_currents')(rows)) }}{% endmacro %}
{% macro default__fetched(rows) %}{{ return(rows) }}{% endmacro %}
