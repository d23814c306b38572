{# The entries of braze_features, with their defaults. There are none while dbt parses, so that nothing is refused then. #}
{% macro declared_features() %}
    {% set entries = var('braze_features', none) or [] if execute else [] %}
    {% if not braze_currents.is_list(entries) %}
        {% do braze_currents.refuse('braze_features', 'write it as a list, with one mapping for each feature.') %}
    {% endif %}
    {% set features = [] %}
    {% for entry in entries %}
        {% set label = 'braze_features ' ~ ("'" ~ entry.name ~ "'" if entry is mapping and entry.name else 'entry ' ~ loop.index) %}
        {% do braze_currents.check_keys(label, entry, braze_currents.aggregate_keys() + ['window_days', 'description']) %}
        {% do braze_currents.check_column_name(label, entry.get('name'), []) %}
        {% do features.append(dict({'event': 'users.profile.Update', 'aggregate': 'last'}, **entry) if 'attribute' in entry else entry) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{# Adds the features to a plan, in an order that the user's cannot change. Returns a hash of each one's definition, by name. #}
{% macro compile_features(plan) %}
    {% set definitions = {} %}
    {% for entry in braze_currents.declared_features() | sort(attribute='name') %}
        {% set label = "braze_features '" ~ entry.name ~ "'" %}
        {% do braze_currents.check_whole_number(label, entry, 'window_days', 3660) %}
        {% set use = braze_currents.new_use(plan, label, braze_currents.event_list(label, entry)) %}
        {% do braze_currents.compile_aggregate(use, entry, entry.name) %}
        {% do plan.events.extend(use.events) %}
        {% do definitions.update({entry.name: local_md5([dict(entry, description=none), use.used] | pprint)}) %}
    {% endfor %}
    {{ return(definitions) }}
{% endmacro %}


{% macro declared_definitions() %}{{ return(braze_currents.compile_features(braze_currents.new_plan())) }}{% endmacro %}


{% macro declared_names() %}{{ return(braze_currents.declared_features() | map(attribute='name') | list) }}{% endmacro %}


{% macro declared_descriptions() %}
    {% set descriptions = {} %}
    {% for entry in braze_currents.declared_features() %}
        {% set terms = entry.items() | rejectattr(0, '==', 'name') | map('join', ': ') | join('; ') %}
        {% do descriptions.update({entry.name: entry.get('description', 'A feature declared as ' ~ terms ~ '.') | string}) %}
    {% endfor %}
    {{ return(descriptions) }}
{% endmacro %}


{# The end of the snapshot's select list, from int_braze_declared_features as `alias`. #}
{% macro declared_columns(alias, day_sql) %}
    {%- for entry in braze_currents.declared_features() %},
    {% set name = braze_currents.own_column(entry.name) -%}
    {{ braze_currents.days_between(alias ~ '.' ~ name, day_sql) if entry.aggregate == 'days_since_last' else braze_currents.or_empty(entry, alias ~ '.' ~ name) }} as {{ name }}
    {%- endfor %}
{%- endmacro %}


{# config(), for a model whose SQL follows the declarations. In a call of its own, `state:modified` would compare only the call's text. #}
{% macro config_with_declarations(meta={}) -%}
    {% do config(meta=dict(meta, declarations=braze_currents.declarations_hash()), **kwargs) %}
{%- endmacro %}


{# For a model's config, where `state:modified` sees it: a hash of some declarations, and of the fields and rules that they may name. #}
{% macro declarations_hash(entries=none) %}
    {% set entries = entries or var('braze_features', none) or [] %}
    {% set texts = [] %}
    {% for entry in (entries if braze_currents.is_list(entries) else [entries]) %}
        {% do texts.append((dict(entry, description=none) if entry is mapping else entry) | pprint) %}
    {% endfor %}
    {% set named = [] %}
    {% for given in [var('braze_fields', none), var('braze_rules', none)] if given is mapping %}
        {% do named.extend(given.items()) %}
    {% endfor %}
    {% for _ in named %}
        {% set mentions = texts | join %}
        {% for pair in named if pair[0] | string in mentions and pair | pprint not in texts %}
            {% do texts.append(pair | pprint) %}
        {% endfor %}
    {% endfor %}
    {{ return(local_md5(texts | sort | join)) }}
{% endmacro %}
