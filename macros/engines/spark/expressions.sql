{# `${` is broken up, since Spark would put a variable's value in its place even inside a literal. #}
{% macro spark__text(value) %}
    {{ return("'" ~ value.replace('\\', '\\\\').replace("'", "\\'").replace('${', '$\\u007B') ~ "'") }}
{% endmacro %}

{% macro spark__identifier(name) %}{{ return('`' ~ name.replace('`', '``') ~ '`') }}{% endmacro %}

{% macro spark__days_between(earlier, later) -%} datediff({{ later }}, {{ earlier }}) {%- endmacro %}

{% macro spark__day_range(first, end) -%}
    select day from (select explode(sequence(cast({{ first }} as date), cast({{ end }} as date))) as day) as dates
    where day >= {{ first }} and day < {{ end }}
{%- endmacro %}

{% macro spark__to_micros(timestamp) -%} unix_micros({{ timestamp }}) {%- endmacro %}

{% macro spark__from_micros(micros) -%} timestamp_micros(cast({{ micros }} as bigint)) {%- endmacro %}

{% macro spark__utc(column, type) -%} try_cast({{ column }} as timestamp) {%- endmacro %}

{% macro spark__byte_length(value) -%} octet_length({{ value }}) {%- endmacro %}

{% macro spark__sha256(value) -%} sha2({{ value }}, 256) {%- endmacro %}

{% macro spark__row_hash(values) -%} shiftrightunsigned(xxhash64({{ values }}), 32) {%- endmacro %}

{% macro spark__is_json(value) -%} (try_parse_json({{ value }}) is not null) {%- endmacro %}

{# Spark's JSON paths cannot escape a quote, so such a key is looked up in a map. #}
{% macro spark__json_text(value, path) -%}
    {%- set found = namespace(sql='try_parse_json(' ~ value ~ ')') -%}
    {%- for step in path -%}
        {%- if step is number or modules.re.fullmatch('[\\w -]+', step) -%}
            {%- set jump = '$[' ~ (step if step is number else '"' ~ step ~ '"') ~ ']' -%}
            {%- set found.sql = 'try_variant_get(' ~ found.sql ~ ', ' ~ braze_currents.text(jump) ~ ')' -%}
        {%- else -%}
            {%- set found.sql = 'try_element_at(try_cast(' ~ found.sql ~ ' as map<string, variant>), ' ~ braze_currents.text(step) ~ ')' -%}
        {%- endif -%}
    {%- endfor -%}
    cast({{ found.sql }} as string)
{%- endmacro %}

{% macro spark__json_object(values) -%}
    to_json(named_struct(
        {%- for key, value in values.items() %}{{ braze_currents.text(key) }}, {{ value }}{{ ', ' if not loop.last }}{% endfor -%}
    ))
{%- endmacro %}

{% macro spark__json_pick(objects, keys) -%}
    to_json(to_variant_object(map_filter(
        map_concat({% for object in objects %}cast(parse_json({{ object }}) as map<string, variant>){{ ', ' if not loop.last }}{% endfor %}),
        (entry_key, entry_value) -> to_json(entry_value) not in ('null', '""', '"[REDACTED]"')
        {%- if keys is not none %} and contains({{ braze_currents.text(',' ~ keys | join(',') ~ ',') }}, ',' || entry_key || ','){% endif %}
    )))
{%- endmacro %}

{% macro spark__column_text(column, type) -%}
    {%- if type.startswith(('struct', 'map', 'array')) -%} to_json({{ column }})
    {%- else -%} cast({{ column }} as string)
    {%- endif -%}
{%- endmacro %}

{# PySpark hands a timestamp over in the time zone of the machine. #}
{% macro spark__fetched(rows) %}
    {% for row in rows %}
        {% for name, value in row.items() if value.hour is defined %}
            {% do row.update({name: value.astimezone(modules.pytz.utc).replace(tzinfo=none)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
