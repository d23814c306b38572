{# Stops the build over a declaration. `label` names the entry, and `problem` says how to fix it. #}
{% macro refuse(label, problem) %}
    {% do braze_currents.stop(label ~ ': ' ~ problem ~ ' See docs/features.md.') %}
{% endmacro %}


{% macro check_keys(label, entry, allowed) %}
    {% if entry is not mapping %}
        {% do braze_currents.refuse(label, 'write it as a mapping, with keys from: ' ~ allowed | join(', ') ~ '.') %}
    {% endif %}
    {% for key, value in entry.items() %}
        {% if key not in allowed %}
            {% do braze_currents.refuse(label, "unknown key '" ~ key ~ "'. Use: " ~ allowed | join(', ') ~ '.') %}
        {% elif value is none %}
            {% do braze_currents.refuse(label, key ~ ' is empty. Give it a value or remove it.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Which of `keys` an entry has, if any. It may have only one. #}
{% macro one_key_of(label, entry, keys, is_needed=false) %}
    {% set given = keys | select('in', entry) | list %}
    {% if given | length > 1 or (is_needed and not given) %}
        {% do braze_currents.refuse(label, 'give ' ~ ('only ' if given) ~ 'one of: ' ~ (given or keys) | join(', ') ~ '.') %}
    {% endif %}
    {{ return(given[0] if given else none) }}
{% endmacro %}


{% macro check_whole_number(label, entry, key, largest) %}
    {% if key in entry and not (entry[key] is integer and 0 < entry[key] <= largest) %}
        {% do braze_currents.refuse(label, key ~ ' must be a whole number from 1 to ' ~ largest ~ '.') %}
    {% endif %}
{% endmacro %}


{% macro check_column_name(label, name, taken) %}
    {% if name is not string or not modules.re.fullmatch('[a-z][a-z0-9_]{0,62}', name) or '__' in name %}
        {% do braze_currents.refuse(label, 'give it a name of up to 63 lower-case letters, digits and single underscores, starting with a letter.') %}
    {% elif name in taken %}
        {% do braze_currents.refuse(label, 'another column already has this name. Rename it.') %}
    {% endif %}
    {% do taken.append(name) %}
{% endmacro %}


{% macro is_list(value) %}{{ return(value is sequence and value is not string and value is not mapping) }}{% endmacro %}


{# Runs before anything is stored. Compiling checks the declarations, unused ones too, and the engine checks their SQL on no rows. #}
{% macro check_declarations() %}
    {% set plan, taken = braze_currents.new_plan(), ['user_id'] %}
    {% for name in ['snapshot_braze_customers', 'export_braze_profiles'] %}
        {% do taken.extend(graph.nodes['model.braze_currents.' ~ name].columns | map('lower')) %}
    {% endfor %}
    {% for entry in braze_currents.declared_features() %}
        {% set label = "braze_features '" ~ entry.name ~ "'" %}
        {% do braze_currents.check_column_name(label, entry.name, taken) %}
        {% do braze_currents.check_event_types(label, braze_currents.event_list(label, entry)) %}
    {% endfor %}
    {% do braze_currents.compile_features(plan) %}
    {% for table in braze_currents.compile_tables(plan) %}
        {% do braze_currents.check_event_types(table.label, table.events) %}
    {% endfor %}
    {% for name in braze_currents.declared('braze_fields') %}
        {% do braze_currents.declared_field(braze_currents.new_use(plan, name), name) %}
    {% endfor %}
    {% for name in braze_currents.declared('braze_rules') %}
        {% do braze_currents.declared_rule(braze_currents.new_use(plan, name), name, name) %}
    {% endfor %}
    {% if plan.has_sql %}
        {% do log('Currents: checking the SQL of ' ~ plan.has_sql | unique | join(', '), info=true) %}
        {% do braze_currents.fetch(braze_currents.derived_events(plan, '(' ~ braze_currents.no_rows(braze_currents.readable_columns()) ~ ') as events')) %}
    {% endif %}
{% endmacro %}
