{# Read as a list of one, so that nothing may follow it. #}
{% macro spark__is_json(value) -%}
    coalesce(array_size(from_json('[' || {{ value }} || ']', 'array<string>', map('allowSingleQuotes', 'false', 'allowNonNumericNumbers', 'false'))) = 1, false)
{%- endmacro %}

{# Spark's JSON paths cannot escape a quote, so such a key is looked up in a map. #}
{% macro spark__json_text(value, path) -%}
    {%- set found = namespace(sql=value) -%}
    {%- for step in path -%}
        {%- if step is number or modules.re.fullmatch('[\\w -]+', step) -%}
            {%- set found.sql = 'get_json_object(' ~ found.sql ~ ', ' ~ braze_currents.text('$[' ~ (step if step is number else "'" ~ step ~ "'") ~ ']') ~ ')' -%}
        {%- else -%}
            {%- set found.sql = 'try_element_at(from_json(' ~ found.sql ~ ", 'map<string, string>'), " ~ braze_currents.text(step) ~ ')' -%}
        {%- endif -%}
    {%- endfor -%}
    {{ found.sql }}
{%- endmacro %}

{% macro spark__json_of(value) -%}
    case when {{ value }} is not null then regexp_extract(to_json(array({{ value }})), '(?s)^.(.*).$', 1) end
{%- endmacro %}

{% macro spark__json_object(values) -%}
    to_json(named_struct({% for key, value in values.items() %}{{ braze_currents.text(key) }}, {{ value }}{{ ', ' if not loop.last }}{% endfor %}), map('ignoreNullFields', 'true'))
{%- endmacro %}

{# A map of texts has lost its quotes. A value had none if the object, as Spark writes it, holds it bare after its key. #}
{% macro spark__json_entries(object, is_kept, blanks) -%}
    {%- set key = braze_currents.json_of('entry.key') ~ " || ':' || " -%}
    transform(array(coalesce(get_json_object({{ object }}, '$'), '{}')), written -> transform(
        filter(map_entries(from_json(written, 'map<string, string>')), entry -> {{ braze_currents.json_of('entry.value') }} not in {{ braze_currents.text_list(blanks) }} and {{ is_kept }}),
        entry -> {{ key }} if(contains(written, {{ key }} entry.value), entry.value, {{ braze_currents.json_of('entry.value') }})
    ))[0]
{%- endmacro %}

{% macro spark__json_items(value) -%}
    array_compact(flatten(transform(from_json({{ value }}, 'array<string>'), part -> coalesce(from_json(part, 'array<string>'), array(part)))))
{%- endmacro %}

{% macro spark__join_json_elements(value, key, alias) -%}
    lateral view inline(
        transform(from_json({{ braze_currents.json_text(value, key) }}, 'array<string>'), (item, place) -> named_struct('item', item, 'place', place + 1))
    ) {{ alias }} as item, place
{%- endmacro %}

{% macro spark__nested_text(column, type) -%} to_json({{ column }}) {%- endmacro %}
