{% macro duckdb__text(value) %}{{ return("'" ~ value.replace("'", "''") ~ "'") }}{% endmacro %}

{% macro duckdb__identifier(name) %}{{ return('"' ~ name.replace('"', '""') ~ '"') }}{% endmacro %}

{% macro duckdb__days_between(earlier, later) -%} cast({{ later }} - {{ earlier }} as integer) {%- endmacro %}

{% macro duckdb__day_range(first, end) -%}
    select cast(range as date) as day from range({{ first }}, {{ end }}, interval 1 day)
{%- endmacro %}

{% macro duckdb__to_micros(timestamp) -%} epoch_us({{ timestamp }}) {%- endmacro %}

{% macro duckdb__from_micros(micros) -%} make_timestamp(cast({{ micros }} as bigint)) {%- endmacro %}

{% macro duckdb__utc(column, type) -%}
    {%- if 'time zone' in type | lower -%} make_timestamp(epoch_us({{ column }}))
    {%- else -%} try_cast({{ column }} as timestamp)
    {%- endif -%}
{%- endmacro %}

{% macro duckdb__byte_length(value) -%} strlen({{ value }}) {%- endmacro %}

{% macro duckdb__sha256(value) -%} sha256({{ value }}) {%- endmacro %}

{% macro duckdb__row_hash(values) -%} cast(hash({{ values }}) >> 32 as bigint) {%- endmacro %}

{% macro duckdb__is_json(value) -%} json_valid({{ value }}) {%- endmacro %}

{% macro duckdb__json_text(value, path) -%}
    {%- set pointer = [] -%}
    {%- for step in path -%}
        {%- do pointer.append('/' ~ (step | string).replace('~', '~0').replace('/', '~1')) -%}
    {%- endfor -%}
    json_extract_string({{ value }}, {{ braze_currents.text(pointer | join) }})
{%- endmacro %}

{% macro duckdb__json_object(values) -%}
    cast(json_object(
        {%- for key, value in values.items() %}{{ braze_currents.text(key) }}, {{ value }}{{ ', ' if not loop.last }}{% endfor -%}
    ) as string)
{%- endmacro %}

{% macro duckdb__json_pick(objects, keys) -%}
    cast(to_json(map_from_entries(list_sort(list_filter(
        map_entries({{ 'map_concat' if objects | length > 1 }}(
            {%- for object in objects %}cast(cast({{ object }} as json) as map(string, json)){{ ', ' if not loop.last }}{% endfor -%}
        )),
        lambda entry: cast(entry.value as string) not in ('null', '""', '"[REDACTED]"')
        {%- if keys is not none %} and contains({{ braze_currents.text(',' ~ keys | join(',') ~ ',') }}, ',' || entry.key || ','){% endif %}
    )))) as string)
{%- endmacro %}
