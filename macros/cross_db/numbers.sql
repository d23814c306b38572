{% macro type_double() %}{{ return(adapter.dispatch('type_double', 'braze_currents')()) }}{% endmacro %}
{% macro default__type_double() -%} double precision {%- endmacro %}

{# Text as a number, boolean, date or timestamp of the given type, or null if it is not one. #}
{% macro try_cast(value, type) %}{{ return(adapter.dispatch('try_cast', 'braze_currents')(value, type)) }}{% endmacro %}
{% macro default__try_cast(value, type) -%} try_cast({{ value }} as {{ type }}) {%- endmacro %}

{% macro postgres__try_cast(value, type) -%}
    {%- if type == 'boolean' -%}
        case when lower({{ value }}) in ('true', 't', '1') then true when lower({{ value }}) in ('false', 'f', '0') then false end
    {%- elif type in ('date', 'timestamp') -%}
        case when {{ value }} ~ '^[1-9]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])([T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?)?$' then
            case when to_char(cast(left({{ value }}, 8) || '01' as date) + (cast(substr({{ value }}, 9, 2) as integer) - 1), 'DD') = substr({{ value }}, 9, 2)
                then cast({{ value }} as {{ type }})
            end
        end
    {%- else -%}
        {%- set size = modules.re.findall('\\d+', type) | map('int') | list -%}
        {%- set digits, scale = (size[0] - size[1], size[1]) if size else ({'integer': 9, 'bigint': 18}.get(type, 300), 0) -%}
        {#- The length is bounded apart from the pattern, which a count such as {1,99} makes forty times slower. #}
        case when octet_length({{ value }}) < 200 and {{ value }} ~ '^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?\s*$' then
            case when abs(round(cast({{ value }} as numeric), {{ scale }})) < 1e{{ digits }} then cast(cast({{ value }} as numeric) as {{ type }}) end
        end
    {%- endif -%}
{%- endmacro %}
