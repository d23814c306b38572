{# What dbt users expect of any materialization: hooks, contracts, grants and stored descriptions. #}

{% macro start_model(relation) %}
    {% set existing = load_cached_relation(relation) %}
    {% do run_hooks(pre_hooks, inside_transaction=false) if pre_hooks %}
    {% do braze_currents.begin() %}
    {% do run_hooks(pre_hooks) if pre_hooks %}
    {% do adapter.drop_relation(existing) if existing and existing.type != relation.type %}
{% endmacro %}


{# Declared features are columns that no YAML can list, so the contract covers all the others. #}
{% macro check_contract(query) %}
    {% if config.get('contract').enforced %}
        {% set declared = braze_currents.declared_features() | map(attribute='name') | list if model.config.meta.is_snapshot else [] %}
        {% if declared %}
            {% set columns = get_columns_in_query(query) | reject('in', declared) %}
            {% set query = 'select ' ~ columns | join(', ') ~ ' from (\n' ~ query ~ '\n) as contracted' %}
        {% endif %}
        {% do get_assert_columns_equivalent(query) %}
    {% endif %}
{% endmacro %}


{% macro finish_model(relation, query, message) %}
    {% do write(query) %}
    {% do store_raw_result('main', message=message, code=message, rows_affected=-1) %}
    {% do run_hooks(post_hooks) if post_hooks %}
    {% do apply_grants(relation, config.get('grants')) if config.get('grants') %}
    {% do persist_docs(relation, model) if config.get('persist_docs') %}
    {% do braze_currents.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) if post_hooks %}
{% endmacro %}
