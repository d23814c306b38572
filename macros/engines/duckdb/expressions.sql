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
    {%- elif type | lower == 'varchar' -%}
        case when regexp_matches({{ column }}, ':.*[-+]') then make_timestamp(epoch_us(try_cast({{ column }} as timestamptz)))
        else try_cast({{ column }} as timestamp) end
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

{# Nulls are left out here, since carrying them to json_pick would be most of its cost. #}
{% macro duckdb__json_object(values) -%}
    cast('{' || concat_ws(','
        {%- for key, value in values.items() %}, {{ braze_currents.text(tojson(key) ~ ':') }} || to_json({{ value }}){% endfor -%}
    ) || '}' as string)
{%- endmacro %}

{% macro duckdb__json_pick(objects, keys) -%}
    '{' || coalesce(array_to_string(list_sort(list_transform(list_filter(
        list_concat(
            {%- for object in objects %}map_entries(cast(cast({{ object }} as json) as map(string, json))){{ ', ' if not loop.last }}{% endfor -%}
        ),
        lambda entry: cast(entry.value as string) not in ('null', '""', '"[REDACTED]"')
        {%- if keys is not none %} and regexp_full_match(entry.key, {{ braze_currents.text(modules.re.escape(keys | join(',')).replace(',', '|')) }}){% endif %}
    ), lambda entry: to_json(entry.key) || ':' || entry.value)), ','), '') || '}'
{%- endmacro %}

{% macro duckdb__column_text(column, type) -%}
    {%- if modules.re.search('(?i)^(json|variant|struct|map)|\\]$', type) -%} json_extract_string(cast({{ column }} as json), '$')
    {%- else -%} cast({{ column }} as string)
    {%- endif -%}
{%- endmacro %}
