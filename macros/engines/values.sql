{# What declared fields and collections need of an engine. A port supplies `<adapter>__<name>` for each. #}

{# A user's expression, null where it fails if the engine can do that. #}
{% macro attempt(expression) %}{{ return(adapter.dispatch('attempt', 'braze_currents')(expression)) }}{% endmacro %}

{# A list of the texts at several paths in valid JSON. #}
{% macro json_texts(value, paths) %}{{ return(adapter.dispatch('json_texts', 'braze_currents')(value, paths)) }}{% endmacro %}

{# Text as a JSON string, which holds no control character. #}
{% macro json_quote(value) %}{{ return(adapter.dispatch('json_quote', 'braze_currents')(value)) }}{% endmacro %}

{# The texts in a JSON list and in the lists directly inside it, less nulls. Null for any other text. #}
{% macro json_items(value) %}{{ return(adapter.dispatch('json_items', 'braze_currents')(value)) }}{% endmacro %}

{# Counts from 1. #}
{% macro list_item(list, place) %}{{ return(adapter.dispatch('list_item', 'braze_currents')(list, place)) }}{% endmacro %}

{% macro list_length(list) %}{{ return(adapter.dispatch('list_length', 'braze_currents')(list)) }}{% endmacro %}

{# A list of `expression`, in which `item` is each item and `place` rises with its position. #}
{% macro list_each(list, expression) %}{{ return(adapter.dispatch('list_each', 'braze_currents')(list, expression)) }}{% endmacro %}

{# A list of `expression`, in which `item` and `other` are the items at one position of two lists. #}
{% macro list_zip(list, others, expression) %}{{ return(adapter.dispatch('list_zip', 'braze_currents')(list, others, expression)) }}{% endmacro %}

{# The items that are not null. #}
{% macro list_compact(list) %}{{ return(adapter.dispatch('list_compact', 'braze_currents')(list)) }}{% endmacro %}

{# A list of texts as entries (see macros/features/collections.sql). Null if it is empty. #}
{% macro as_entries(list) %}{{ return(adapter.dispatch('as_entries', 'braze_currents')(list)) }}{% endmacro %}

{#
    An aggregate that merges the entries in the column `{0}`, sorts them and keeps:
    - distinct: the first `limit` different ones, or with no limit all of them, in any order;
    - latest: the last `limit`;
    - latest_by_key: the last of each of the first `limit` keys;
    - count_by_key: the sum of each of the first `limit` keys.
#}
{% macro merge_entries(keep, limit) %}{{ return(adapter.dispatch('merge_entries', 'braze_currents')(keep, limit)) }}{% endmacro %}

{# Replaces every match of a regular expression. #}
{% macro replace_matches(value, pattern, replacement) %}
    {{ return(adapter.dispatch('replace_matches', 'braze_currents')(value, braze_currents.text(pattern), braze_currents.text(replacement))) }}
{% endmacro %}
