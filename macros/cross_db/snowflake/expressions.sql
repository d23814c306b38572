{% macro snowflake__text(value) %}{{ return(braze_currents.backslashed(value)) }}{% endmacro %}

{% macro snowflake__own_column(name) %}{{ return(braze_currents.identifier(name | upper)) }}{% endmacro %}

{# regexp_like would match only the whole text. #}
{% macro snowflake__matches(value, pattern) -%} (regexp_instr({{ value }}, {{ braze_currents.text(pattern) }}) > 0) {%- endmacro %}

{% macro snowflake__replace_matches(value, pattern, replacement) -%}
    regexp_replace({{ value }}, {{ braze_currents.text(pattern) }}, {{ braze_currents.text(replacement) }})
{%- endmacro %}

{% macro snowflake__text_agg(value, separator, order_by) -%}
    nullif(array_to_string(array_agg({{ value }}){{ ' within group (order by ' ~ order_by ~ ')' if order_by }}, {{ separator }}), '')
{%- endmacro %}

{% macro snowflake__sha256(value) -%} sha2({{ value }}, 256) {%- endmacro %}

{% macro snowflake__row_hash(values) -%} bitand(hash({{ values | join(', ') }}), 4294967295) {%- endmacro %}

{% macro snowflake__narrowed(value) %}{{ return(braze_currents.narrowed_by_rounding(value)) }}{% endmacro %}

{# A cast to text keeps fewer digits than JSON does. #}
{% macro snowflake__double_text(column) %}{{ return(braze_currents.json_of(column)) }}{% endmacro %}

{% macro snowflake__day_range(first, end) -%}
    select {{ first }} + cast(steps.value as integer) as day from table(flatten(input => array_generate_range(0, {{ end }} - {{ first }}))) as steps
{%- endmacro %}

{% macro snowflake__to_micros(timestamp) -%} date_part(epoch_microsecond, {{ timestamp }}) {%- endmacro %}

{% macro snowflake__from_micros(micros) -%} to_timestamp_ntz(cast({{ micros }} as bigint), 6) {%- endmacro %}

{% macro snowflake__in_zone(timestamp, zone) -%} convert_timezone('UTC', {{ braze_currents.text(zone) }}, {{ timestamp }}) {%- endmacro %}

{% macro snowflake__zoned_to_utc(value) -%} cast(convert_timezone('UTC', {{ value }}) as timestamp_ntz) {%- endmacro %}

{# A text with no offset must not be read in the session's zone. #}
{% macro snowflake__text_to_utc(value) -%}
    case
        when {{ braze_currents.matches(value, ':.*[-+Z]') }} then {{ braze_currents.zoned_to_utc('try_cast(' ~ value ~ ' as timestamp_tz)') }}
        else {{ braze_currents.default__text_to_utc(value) }}
    end
{%- endmacro %}
