{% macro bigquery__text(value) %}{{ return(braze_currents.backslashed(value)) }}{% endmacro %}

{% macro bigquery__identifier(name) %}{{ return('`' ~ name.replace('\\', '\\\\').replace('`', '\\`') ~ '`') }}{% endmacro %}

{% macro bigquery__matches(value, pattern) -%} regexp_contains({{ value }}, {{ braze_currents.text(pattern) }}) {%- endmacro %}

{% macro bigquery__replace_matches(value, pattern, replacement) -%}
    regexp_replace({{ value }}, {{ braze_currents.text(pattern) }}, {{ braze_currents.text(replacement) }})
{%- endmacro %}

{# Its separator must be a literal. #}
{% macro bigquery__text_agg(value, separator, order_by) %}
    {{ return(braze_currents.default__text_agg(value, "'\\x02'" if separator == 'chr(2)' else separator, order_by)) }}
{% endmacro %}

{% macro bigquery__sha256(value) -%} to_hex(sha256({{ value }})) {%- endmacro %}

{% macro bigquery__row_hash(values) -%}
    (farm_fingerprint(concat(to_json_string({{ values | join("), ',', to_json_string(") }}))) & 4294967295)
{%- endmacro %}

{% macro bigquery__type_double() -%} float64 {%- endmacro %}

{% macro bigquery__type_decimal(digits, places) -%} {{ 'numeric' if places <= 9 else 'bignumeric' }} {%- endmacro %}

{# A cast takes no size of decimal. Its times need seconds, and have six decimal places at most. #}
{% macro bigquery__try_cast(value, type) -%}
    {%- if type.startswith('decimal') -%}
        {%- set digits, places = modules.re.findall('\\d+', type) | map('int') | list -%}
        {%- set number = 'round(safe_cast(' ~ value ~ ' as ' ~ braze_currents.type_decimal(digits, places) ~ '), ' ~ places ~ ')' -%}
        case when abs({{ number }}) < numeric '1e{{ digits - places }}' then {{ number }} end
    {%- elif type == 'boolean' -%}
        case when lower({{ value }}) in ('true', 't', '1') then true when lower({{ value }}) in ('false', 'f', '0') then false end
    {%- elif type == 'timestamp' -%}
        {%- set with_seconds = braze_currents.replace_matches(value, '^(.{11}\\d\\d:\\d\\d)([^:]|$)', '\\1:00\\2') -%}
        safe_cast({{ braze_currents.replace_matches(with_seconds, '([.]\\d{6})\\d+', '\\1') }} as timestamp)
    {%- else -%}
        safe_cast({{ value }} as {{ type }})
    {%- endif -%}
{%- endmacro %}

{% macro bigquery__narrowed(value) %}{{ return(braze_currents.narrowed_by_rounding(value)) }}{% endmacro %}

{# Its own percentile_cont is no aggregate, and approx_quantiles is not exact. #}
{% macro bigquery__percentile(value, share) -%}
    {%- set sorted, place = 'array_agg(' ~ value ~ ' ignore nulls order by ' ~ value ~ ')', share ~ ' * (count(' ~ value ~ ') - 1)' -%}
    ({{ sorted }}[safe_offset(cast(floor({{ place }}) as int64))] * (1 - ({{ place }} - floor({{ place }})))
        + {{ sorted }}[safe_offset(cast(ceil({{ place }}) as int64))] * ({{ place }} - floor({{ place }})))
{%- endmacro %}

{% macro bigquery__days_between(earlier, later) -%} date_diff({{ later }}, {{ earlier }}, day) {%- endmacro %}

{% macro bigquery__day_range(first, end) -%} select day from unnest(generate_date_array({{ first }}, {{ end }} - 1)) as day {%- endmacro %}

{% macro bigquery__seconds(count) -%} interval {{ count }} second {%- endmacro %}

{% macro bigquery__to_micros(timestamp) -%} unix_micros({{ timestamp }}) {%- endmacro %}

{% macro bigquery__from_micros(micros) -%} timestamp_micros(cast({{ micros }} as int64)) {%- endmacro %}

{% macro bigquery__in_zone(timestamp, zone) -%} datetime({{ timestamp }}, {{ braze_currents.text(zone) }}) {%- endmacro %}
