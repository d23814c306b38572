{# The optional tables that the user supplies. #}
{% macro input_names() %}
    {{ return(['braze_exchange_rates', 'braze_historical_merges', 'braze_erasure_requests', 'braze_dashboard_figures']) }}
{% endmacro %}


{# Puts the store after the seeds or models that hold them. A host's node of the same name captures the ref. #}
{% macro depend_on_inputs() %}
    {% for name in braze_currents.input_names() %}
        {% do braze_currents.setting(name) %}
        {% if target.profile_name != 'braze_currents' or target.type != 'duckdb' %}
            {% do ref(name) %}
        {% endif %}
    {% endfor %}
    {% for name in braze_currents.demo_seeds() %}
        {% do ref(name) %}
    {% endfor %}
{% endmacro %}


{#
    Each place that holds one of them, as {input, path, relation}: its var, a seed or model of its name, and a table
    of its name in the target's schema. All count, so that no erasure request is passed over.
#}
{% macro input_origins() %}
    {% set origins = [] %}
    {% for name in braze_currents.input_names() %}
        {% set given = braze_currents.setting(name) %}
        {% if given %}
            {% do origins.append({'input': name, 'path' if modules.re.search('(?i)\\.(csv|tsv|txt|xlsx?)$|[/\\\\]', given) else 'relation': given}) %}
        {% endif %}
        {% set nodes = graph.nodes.values() | selectattr('name', '==', name) | selectattr('resource_type', 'in', ['seed', 'model']) | list %}
        {% for node in nodes %}
            {% if not node.relation_name %}
                {% do braze_currents.stop('The model ' ~ name ~ ' is ephemeral, so it cannot be read. Make it a view or a table.') %}
            {% endif %}
            {% set path = node.root_path ~ '/' ~ node.original_file_path if node.resource_type == 'seed' else none %}
            {% do origins.append({'input': name, 'relation': node.relation_name, 'path': path}) %}
        {% endfor %}
        {% if target.profile_name == 'braze_currents' and target.type == 'duckdb' %}
            {% do origins.append({'input': name, 'path': invocation_args_dict.project_dir ~ '/seeds/' ~ name ~ '.csv'}) %}
        {% endif %}
        {% set table = adapter.get_relation(target.database, target.schema, name) %}
        {% if table and target.schema not in nodes | map(attribute='schema') %}
            {% do origins.append({'input': name, 'relation': table | string}) %}
        {% endif %}
    {% endfor %}
    {{ return(origins) }}
{% endmacro %}


{% macro typed_inputs_layout() %}
    {{ return(braze_currents.no_rows({}.fromkeys(braze_currents.ledger_tables().inputs | list + ['external_user_id'], 'string'))) }}
{% endmacro %}


{# Keeps a copy of the user's tables when they have changed. Returns the copy's build, and the first date whose rates moved. #}
{% macro store_inputs(build, landing) %}
    {% set ledger = braze_currents.ledger('inputs') %}
    {% set types = braze_currents.ledger_tables().inputs %}
    {% set columns = types | reject('==', 'build_id') | list %}
    {% set kept_id = build.last.inputs_build_id if build.last else 0 %}
    {% set typed %}
        select distinct
        {%- for column in columns %}
            {# An external id is personal, so only its hash is kept. -#}
            cast({{ braze_currents.sha256('external_user_id') if column == 'external_id_hash' else column }} as {{ types[column] }}) as {{ column }}
            {{- ',' if not loop.last }}
        {%- endfor %}
        from {{ landing }}
    {% endset %}
    {% set sql %}
        select count(*) as row_count, min(rate_date) as rates_changed_from
        from (
            select rate_date
            from ({{ typed }} union all select {{ columns | join(', ') }} from {{ ledger }} where build_id = {{ kept_id }}) as both_copies
            group by {{ columns | join(', ') }}
            having count(*) = 1
        ) as differences
    {% endset %}
    {% set changes = braze_currents.fetch_one(sql) %}
    {% if changes.row_count %}
        {% do braze_currents.remove_rows(ledger, 'build_id <> ' ~ kept_id) %}
        {% do braze_currents.append(ledger, 'select ' ~ build.id ~ ' as build_id, * from (' ~ typed ~ ') as typed') %}
    {% endif %}
    {{ return({'build_id': build.id if changes.row_count else kept_id, 'rates_changed_from': changes.rates_changed_from}) }}
{% endmacro %}
