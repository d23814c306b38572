{# Text, and values written into SQL. In this folder the default is DuckDB's spelling, and each other engine has a folder. #}

{# Any text as a string literal. #}
{% macro text(value) %}{{ return(adapter.dispatch('text', 'braze_currents')(value | string)) }}{% endmacro %}
{% macro default__text(value) %}{{ return("'" ~ value.replace("'", "''") ~ "'") }}{% endmacro %}

{# The same where a backslash escapes. #}
{% macro backslashed(value) %}
    {{ return("'" ~ value.replace('\\', '\\\\').replace("'", "\\'").replace('\n', '\\n').replace('\r', '\\r') ~ "'") }}
{% endmacro %}

{# Any text as an identifier, in exactly that letter case. #}
{% macro identifier(name) %}{{ return(adapter.dispatch('identifier', 'braze_currents')(name)) }}{% endmacro %}
{% macro default__identifier(name) %}{{ return('"' ~ name.replace('"', '""') ~ '"') }}{% endmacro %}

{# A column of ours, quoted so that it is the same column as the bare name. #}
{% macro own_column(name) %}{{ return(adapter.dispatch('own_column', 'braze_currents')(name)) }}{% endmacro %}
{% macro default__own_column(name) %}{{ return(braze_currents.identifier(name)) }}{% endmacro %}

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

{# A literal of the given type, which may be 'string'. #}
{% macro typed(value, type) -%}
    cast({{ braze_currents.literal(value if value is defined else none) }} as {{ dbt.type_string() if type == 'string' else type }})
{%- endmacro %}

{% macro as_text(value) -%} cast({{ value }} as {{ dbt.type_string() }}) {%- endmacro %}

{# Text that sorts by its bytes, whatever the database's language, so that ties break alike everywhere. #}
{% macro bytewise(value) %}{{ return(adapter.dispatch('bytewise', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__bytewise(value) %}{{ return(value) }}{% endmacro %}

{% macro byte_length(value) %}{{ return(adapter.dispatch('byte_length', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__byte_length(value) -%} octet_length({{ value }}) {%- endmacro %}
{% macro duckdb__byte_length(value) -%} strlen({{ value }}) {%- endmacro %}

{# The text without any of these characters at either end. #}
{% macro trimmed(value, characters) %}{{ return(adapter.dispatch('trimmed', 'braze_currents')(value, characters)) }}{% endmacro %}
{% macro default__trimmed(value, characters) -%} trim({{ value }}, {{ braze_currents.text(characters) }}) {%- endmacro %}

{# True if the regular expression is found in the text. #}
{% macro matches(value, pattern) %}{{ return(adapter.dispatch('matches', 'braze_currents')(value, pattern)) }}{% endmacro %}
{% macro default__matches(value, pattern) -%} regexp_matches({{ value }}, {{ braze_currents.text(pattern) }}) {%- endmacro %}

{# Replaces every match. In the replacement, \1 is the first group. #}
{% macro replace_matches(value, pattern, replacement) %}{{ return(adapter.dispatch('replace_matches', 'braze_currents')(value, pattern, replacement)) }}{% endmacro %}
{% macro default__replace_matches(value, pattern, replacement) -%}
    regexp_replace({{ value }}, {{ braze_currents.text(pattern) }}, {{ braze_currents.text(replacement) }}, 'g')
{%- endmacro %}

{# An aggregate: the texts that are not null, joined. Null if there are none. #}
{% macro text_agg(value, separator, order_by=none) %}{{ return(adapter.dispatch('text_agg', 'braze_currents')(value, separator, order_by)) }}{% endmacro %}
{% macro default__text_agg(value, separator, order_by) -%}
    string_agg({{ value }}, {{ separator }}{{ ' order by ' ~ order_by if order_by }})
{%- endmacro %}

{% macro sha256(value) %}{{ return(adapter.dispatch('sha256', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__sha256(value) -%} sha256({{ value }}) {%- endmacro %}

{# A fast hash of the values, from 0 to 2^32. Sums of it are checksums that rows can be added to and taken from. #}
{% macro row_hash(values) %}{{ return(adapter.dispatch('row_hash', 'braze_currents')(values)) }}{% endmacro %}
{% macro default__row_hash(values) -%} cast(hash({{ values | join(', ') }}) >> 32 as bigint) {%- endmacro %}

{# A user's expression, null where it fails if the engine can do that. #}
{% macro attempt(expression) %}{{ return(adapter.dispatch('attempt', 'braze_currents')(expression)) }}{% endmacro %}
{% macro default__attempt(expression) -%} {{ expression }} {%- endmacro %}
{% macro duckdb__attempt(expression) -%} try({{ expression }}) {%- endmacro %}
