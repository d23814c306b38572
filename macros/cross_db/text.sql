{# Text, and values written into SQL. Here and in the files beside this one, the default is DuckDB's spelling. #}

{# Any text as a string literal. #}
{% macro text(value) %}{{ return(dbt.string_literal(dbt.escape_single_quotes(value | string)) | trim) }}{% endmacro %}

{# Any text as an identifier. #}
{% macro identifier(name) %}{{ return(adapter.quote(name.replace('"', '""'))) }}{% endmacro %}

{% macro literal(value) %}
    {% if value is none %}
        {{ return('null') }}
    {% elif value is string %}
        {{ return(braze_currents.text(value)) }}
    {% elif value is number %}
        {{ return(value | string | lower) }}
    {% endif %}
    {{ return(("timestamp '" if value.hour is defined else "date '") ~ value ~ "'") }}
{% endmacro %}

{# Text that sorts by its bytes, whatever the database's language, so that ties break alike everywhere. #}
{% macro bytewise(value) %}{{ return(adapter.dispatch('bytewise', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__bytewise(value) %}{{ return(value) }}{% endmacro %}
{% macro postgres__bytewise(value) -%} ({{ value }}) collate "C" {%- endmacro %}

{% macro byte_length(value) %}{{ return(adapter.dispatch('byte_length', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__byte_length(value) -%} octet_length({{ value }}) {%- endmacro %}
{% macro duckdb__byte_length(value) -%} strlen({{ value }}) {%- endmacro %}

{# True if the regular expression is found in the text. #}
{% macro matches(value, pattern) %}{{ return(adapter.dispatch('matches', 'braze_currents')(value, braze_currents.text(pattern))) }}{% endmacro %}
{% macro default__matches(value, pattern) -%} regexp_matches({{ value }}, {{ pattern }}) {%- endmacro %}
{% macro postgres__matches(value, pattern) -%} ({{ value }} ~ {{ pattern }}) {%- endmacro %}

{% macro sha256(value) %}{{ return(adapter.dispatch('sha256', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__sha256(value) -%} sha256({{ value }}) {%- endmacro %}
{% macro postgres__sha256(value) -%} encode(sha256(convert_to({{ value }}, 'UTF8')), 'hex') {%- endmacro %}

{# A fast hash of the values, from 0 to 2^32. Sums of it are checksums that rows can be added to and taken from. #}
{% macro row_hash(values) %}{{ return(adapter.dispatch('row_hash', 'braze_currents')(values | join(', '))) }}{% endmacro %}
{% macro default__row_hash(values) -%} cast(hash({{ values }}) >> 32 as bigint) {%- endmacro %}
{% macro postgres__row_hash(values) -%} (hash_record_extended(row({{ values }}), 0) & 4294967295) {%- endmacro %}
