{# Tables that hold a query's rows while one model is built. #}

{# Makes one, and returns the name to read it by. #}
{% macro scratch(name, query) %}
    {% set table = braze_currents.scratch_name(name, this) %}
    {% do adapter.dispatch('create_scratch', 'braze_currents')(table, query) %}
    {% do adapter.cache_added(table) if not braze_currents.has_transactions() %}
    {{ return(table) }}
{% endmacro %}


{# Where it is no temporary table, it lies beside its model's and is named after it. #}
{% macro scratch_name(name, owner) %}
    {{ return(name if braze_currents.has_transactions() else api.Relation.create(owner.database, owner.schema, owner.identifier ~ '__' ~ name, 'table', dbt_created=true)) }}
{% endmacro %}


{# The scratch table in which a source lands deliveries for the store. #}
{% macro landing(source) %}
    {{ return(braze_currents.scratch_name(source.identifier, braze_currents.own_relation('stg_braze_event_store') if execute else source)) }}
{% endmacro %}


{# They can hold personal data, so those that a killed build left are dropped too. #}
{% macro drop_scratch() %}
    {% for name in ['changes', 'erasure_scope', 'shape', 'kept', 'landed', 'new_files', 'due_files', 'new_hours']
        + braze_currents.logged_subjects().values() | list if not braze_currents.has_transactions() %}
        {% set found = load_cached_relation(braze_currents.scratch_name('braze_' ~ name, this)) %}
        {% do braze_currents.discard_table(found) if found %}
    {% endfor %}
{% endmacro %}
