{# `${` is broken up, since Spark would put a variable's value in its place even inside a literal. #}
{% macro spark__text(value) %}{{ return(braze_currents.backslashed(value).replace('${', '$\\u007B')) }}{% endmacro %}

{% macro spark__identifier(name) %}{{ return('`' ~ name.replace('`', '``') ~ '`') }}{% endmacro %}

{% macro spark__trimmed(value, characters) -%} btrim({{ value }}, {{ braze_currents.text(characters) }}) {%- endmacro %}

{% macro spark__matches(value, pattern) -%} regexp_like({{ value }}, {{ braze_currents.text(pattern) }}) {%- endmacro %}

{% macro spark__replace_matches(value, pattern, replacement) -%}
    regexp_replace({{ value }}, {{ braze_currents.text(pattern) }}, {{ braze_currents.text(replacement.replace('\\', '$')) }})
{%- endmacro %}

{% macro spark__text_agg(value, separator, order_by) -%}
    {%- set sorted = 'transform(sort_array(collect_list(named_struct("place", ' ~ order_by ~ ', "item", ' ~ value ~ '))), entry -> entry.item)' -%}
    nullif(array_join({{ sorted.replace('"', "'") if order_by else 'collect_list(' ~ value ~ ')' }}, {{ separator }}), '')
{%- endmacro %}

{% macro spark__sha256(value) -%} sha2({{ value }}, 256) {%- endmacro %}

{% macro spark__row_hash(values) -%} shiftrightunsigned(xxhash64({{ values | join(', ') }}), 32) {%- endmacro %}

{% macro spark__type_double() -%} double {%- endmacro %}

{% macro spark__days_between(earlier, later) -%} datediff({{ later }}, {{ earlier }}) {%- endmacro %}

{% macro spark__day_range(first, end) -%}
    select day from (select explode(sequence({{ first }}, {{ end }})) as day) as dates where day >= {{ first }} and day < {{ end }}
{%- endmacro %}

{% macro spark__to_micros(timestamp) -%} unix_micros({{ timestamp }}) {%- endmacro %}

{% macro spark__from_micros(micros) -%} timestamp_micros(cast({{ micros }} as bigint)) {%- endmacro %}

{% macro spark__in_zone(timestamp, zone) -%} from_utc_timestamp({{ timestamp }}, {{ braze_currents.text(zone) }}) {%- endmacro %}
