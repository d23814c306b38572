{# The optional tables that the user supplies. Each needs its `required` columns, and at least one of `one_of`. #}
{% macro input_layouts() %}
    {{ return({
        'braze_exchange_rates': {'required': ['currency', 'rate_date', 'rate'], 'one_of': [], 'optional': []},
        'braze_historical_merges': {'required': ['user_id', 'orphaned_by_id', 'merged_at'], 'one_of': [], 'optional': []},
        'braze_erasure_requests': {'required': [], 'one_of': ['user_id', 'external_user_id'], 'optional': ['app_group_id']},
        'braze_dashboard_figures': {'required': ['date'], 'one_of': ['sessions', 'purchases'], 'optional': []},
        'braze_exclusions': {'required': ['kind', 'value'], 'one_of': [], 'optional': ['app_group_id', 'note']},
    }) }}
{% endmacro %}


{% macro input_names() %}
    {{ return(braze_currents.input_layouts().keys() | list) }}
{% endmacro %}


{% macro input_columns() %}
    {{ return(['currency', 'rate_date', 'rate', 'user_id', 'orphaned_by_id', 'merged_at', 'external_user_id',
        'app_group_id', 'date', 'sessions', 'purchases', 'kind', 'value', 'note']) }}
{% endmacro %}


{# What a table's var names: {path}, {ref}, {source} or {relation}, or {problem}, or nothing. #}
{% macro input_var(name) %}
    {% set given = var(name, none) %}
    {% set text = given | string | trim %}
    {% set quoted = "\\s*['\"]([\\w-]+)['\"]\\s*" %}
    {% set node = modules.re.fullmatch('ref\\(' ~ quoted ~ '\\)', text) %}
    {% set table = modules.re.fullmatch('source\\(' ~ quoted ~ ',' ~ quoted ~ '\\)', text) %}
    {% if given is none or text == '' %}
        {{ return({}) }}
    {% elif node or table %}
        {{ return({'ref': node[1]} if node else {'source': [table[1], table[2]]}) }}
    {% elif given is string and modules.re.search('(?i)\\.(csv|tsv|txt|xlsx?)$|[/\\\\]', text) %}
        {{ return({'path': text}) }}
    {% elif given is string and modules.re.fullmatch('(\\w+|"[^"]+"|`[^`\\\\]+`)(\\.(\\w+|"[^"]+"|`[^`\\\\]+`)){0,2}', text) %}
        {{ return({'relation': text}) }}
    {% endif %}
    {{ return({'problem': 'The var ' ~ name ~ " must name one file, one relation such as finance.rates, or ref('a_seed_or_model')."}) }}
{% endmacro %}


{# Whether stg_braze_input_files is enabled. Its YAML, where no macro can be called, has the same condition. #}
{% macro reads_input_files() %}
    {% set paths = [] %}
    {% for name in braze_currents.input_names() %}
        {% do paths.append(braze_currents.input_var(name).path) %}
    {% endfor %}
    {{ return(target.type == 'duckdb' and (
        target.profile_name == 'braze_currents' or not var('currents_schema', none) or paths | select | list | length > 0)) }}
{% endmacro %}


{#
    Every place that holds one of the tables, as {input, place} with a `path`, a `relation` or a `problem`.
    All count, so that no erasure request is passed over. A seed is read from its file where files can be read,
    since dbt's own reader turns the id 007 into 7. `links` has the relations of the nodes that the caller refs.
#}
{% macro input_places(links={}) %}
    {% set places = [] %}
    {% set reads_files = braze_currents.reads_input_files() %}
    {% for name in braze_currents.input_names() if execute %}
        {% set given = braze_currents.input_var(name) %}
        {% set found = [] %}
        {% if given.path and not reads_files %}
            {% do found.append(braze_currents.loaded_input(name, given.path)) %}
        {% elif given and not given.ref %}
            {% do found.append({'relation': links.get(name) | string} if given.source else given) %}
        {% endif %}
        {% if target.profile_name == 'braze_currents' and target.type == 'duckdb' %}
            {% do found.append({'path': invocation_args_dict.project_dir ~ '/seeds/' ~ name ~ '.csv'}) %}
        {% endif %}

        {% set nodes = graph.nodes.values() | selectattr('name', 'in', [name, given.ref]) | selectattr('resource_type', 'in', ['seed', 'model', 'snapshot']) | list %}
        {% for node in nodes %}
            {% set link = links.get(node.package_name ~ '.' ~ node.name) %}
            {% do found.append(braze_currents.node_place(node, link, reads_files)) %}
            {% if links and not link and found[-1].relation and flags.WHICH == 'build' and node.unique_id not in selected_resources %}
                {% do log('Currents warning: this build leaves out ' ~ node.name ~ ', and reads it as it was last built. ' ~ braze_currents.how_to_link(node.name), info=true) %}
            {% endif %}
        {% endfor %}
        {% set table = adapter.get_relation(target.database, target.schema, name) %}
        {% if table and not nodes | selectattr('schema', '==', target.schema) | selectattr('alias', '==', name) | list %}
            {% do found.append({'relation': table | string}) %}
        {% endif %}

        {% for place in found %}
            {% do places.append(dict(place, input=name, place=place.file or place.path or (place.relation or name).replace('"', '').replace('`', ''))) %}
        {% endfor %}
    {% endfor %}
    {{ return(places) }}
{% endmacro %}


{% macro node_place(node, link, reads_files) %}
    {% set relation = link or api.Relation.create(node.database, node.schema, node.alias) %}
    {% set file = node.root_path ~ '/' ~ node.original_file_path if node.resource_type == 'seed' else none %}
    {% if file and reads_files %}
        {{ return({'path': file}) }}
    {% elif not node.relation_name %}
        {{ return({'problem': 'The model ' ~ node.name ~ ' is ephemeral, so it cannot be read. Make it a view or a table.'}) }}
    {% elif not braze_currents.is_loaded(node, relation) %}
        {{ return({'problem': 'The ' ~ node.resource_type ~ ' ' ~ node.name ~ ' has not been built. Run `dbt build -s ' ~ node.name
            ~ '`, then build again.' ~ ('' if link else ' ' ~ braze_currents.how_to_link(node.name))}) }}
    {% endif %}
    {{ return({'relation': relation | string, 'file': file, 'column_types': node.config.column_types}) }}
{% endmacro %}


{# The pre-hook of stg_braze_input_files. A Python model has no Jinja, and so cannot find the files for itself. #}
{% macro list_input_files() %}
    set variable braze_input_files = {{ braze_currents.text(tojson(braze_currents.input_places() | selectattr('path') | list)) }}
{% endmacro %}


{# The post-hook of stg_braze_input_rows. A refused row is not kept: stopping rolls the table back, or else it is dropped. #}
{% macro stop_at_input_problem(rows) %}
    {% set found = braze_currents.fetch('select problem from ' ~ rows ~ ' where problem is not null order by input, place, line limit 6') if execute else [] %}
    {% if found %}
        {% do braze_currents.discard_table(rows.incorporate(type='table')) if not braze_currents.has_transactions() %}
        {% do braze_currents.stop(found[:5] | map(attribute='problem') | join('\n') ~ ('\nOther rows have problems too.' if found[5:] else '')) %}
    {% endif %}
{% endmacro %}


{# A hash of what a row says. No checked value holds a line break, so joining them by one loses nothing. #}
{% macro input_row_key(row) %}
    {% set parts = [] %}
    {% for column in ['input', 'user_id', 'orphaned_by_id', 'merged_at', 'external_id_hash', 'app_group_id', 'currency',
        'rate_date', 'rate', 'figure_date', 'sessions', 'purchases', 'kind', 'value'] %}
        {% set value = braze_currents.to_micros(row ~ '.' ~ column) if column == 'merged_at' else row ~ '.' ~ column %}
        {% do parts.append('coalesce(cast(' ~ value ~ ' as ' ~ dbt.type_string() ~ "), '')") %}
    {% endfor %}
    {{ return(dbt.hash(parts | join(' || chr(10) || '))) }}
{% endmacro %}
