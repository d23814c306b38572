{# A timestamp, date or text column as a timestamp in UTC, or null. A value that names no zone is in UTC already. #}
{% macro as_utc(column, type) %}
    {% if 'with time zone' in type %}
        {{ return(braze_currents.zoned_to_utc(column)) }}
    {% elif type.startswith(('timestamp', 'date')) %}
        {{ return('cast(' ~ column ~ ' as timestamp)') }}
    {% endif %}
    {# Braze's folders write an hour as 2025-03-01-10, and Snowflake puts a space before an offset. #}
    {% set tidied -%}
        regexp_replace(regexp_replace(trim({{ column }}), '^(\d{4}-\d\d-\d\d)-(\d\d)$', '\1 \2:00:00'), ' ([-+]\d)', '\1')
    {%- endset %}
    {{ return(adapter.dispatch('text_to_utc', 'braze_currents')(tidied)) }}
{% endmacro %}


{% macro zoned_to_utc(value) %}{{ return(adapter.dispatch('zoned_to_utc', 'braze_currents')(value)) }}{% endmacro %}

{% macro default__zoned_to_utc(value) -%} ({{ value }} at time zone 'UTC') {%- endmacro %}

{# Arithmetic is much faster than the calendar of zones, but fails on infinity. #}
{% macro duckdb__zoned_to_utc(value) -%} try(make_timestamp(epoch_us({{ value }}))) {%- endmacro %}


{% macro default__text_to_utc(value) -%}
    case
        when regexp_matches({{ value }}, ':.*[-+A-Za-z]') then {{ braze_currents.zoned_to_utc('try_cast(' ~ value ~ ' as timestamptz)') }}
        else try_cast({{ value }} as timestamp)
    end
{%- endmacro %}

{# A cast that fails would stop the build, so only what is known to be valid is cast. #}
{% macro postgres__text_to_utc(value) -%}
    {%- set day = '^\\d{4}-\\d\\d-\\d\\d' -%}
    {%- set time = '[ T]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,9})?)?' -%}
    case
        when {{ braze_currents.try_cast('left(' ~ value ~ ', 10)', 'date') }} is null then null
        when {{ value }} ~ '{{ day }}({{ time }})?$' then cast({{ value }} as timestamp)
        when
            {{ value }} ~ '{{ day }}{{ time }}(Z|[-+](0\d|1[0-4])(:?[0-5]\d)?)$'
            or {{ value }} ~ '{{ day }}{{ time }} \S+$' and regexp_replace({{ value }}, '^.* ', '')
            in (select name from pg_timezone_names union all select abbrev from pg_timezone_abbrevs)
            then {{ braze_currents.zoned_to_utc('cast(' ~ value ~ ' as timestamptz)') }}
    end
{%- endmacro %}


{# A column of the given type as text: JSON if it is nested, and a JSON string without its quotes. #}
{% macro value_text(column, type) %}
    {% if modules.re.search('^(json|variant|struct|map|array|user-defined)|\\]$', type) %}
        {{ return(adapter.dispatch('nested_text', 'braze_currents')(column)) }}
    {% endif %}
    {{ return('cast(' ~ column ~ ' as ' ~ dbt.type_string() ~ ')') }}
{% endmacro %}

{% macro default__nested_text(column) -%} json_extract_string(cast({{ column }} as json), '$') {%- endmacro %}

{% macro postgres__nested_text(column) -%} (to_json({{ column }}) #>> '{}') {%- endmacro %}


{# A json column whose values can be taken apart. Postgres stores, but cannot read, an escaped NUL or half an emoji. #}
{% macro readable_json(column) %}{{ return(adapter.dispatch('readable_json', 'braze_currents')(column)) }}{% endmacro %}

{% macro default__readable_json(column) %}{{ return(column) }}{% endmacro %}

{% macro postgres__readable_json(column) -%}
    cast(regexp_replace(cast({{ column }} as text), '(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\u0000|\\ud[89a-f]..', '\1', 'gi') as json)
{%- endmacro %}
