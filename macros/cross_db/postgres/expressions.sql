{% macro postgres__to_micros(timestamp) -%} cast(extract(epoch from {{ timestamp }}) * 1000000 as bigint) {%- endmacro %}

{% macro postgres__from_micros(micros) -%} (timestamp '1970-01-01' + cast({{ micros }} as bigint) * interval '1 microsecond') {%- endmacro %}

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

{% macro postgres__bytewise(value) -%} ({{ value }}) collate "C" {%- endmacro %}

{% macro postgres__matches(value, pattern) -%} ({{ value }} ~ {{ braze_currents.text(pattern) }}) {%- endmacro %}

{% macro postgres__sha256(value) -%} encode(sha256(convert_to({{ value }}, 'UTF8')), 'hex') {%- endmacro %}

{% macro postgres__row_hash(values) -%} (hash_record_extended(row({{ values | join(', ') }}), 0) & 4294967295) {%- endmacro %}

{% macro postgres__zoned_to_utc(value) -%} ({{ value }} at time zone 'UTC') {%- endmacro %}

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
