{# The source's tables of events, as {relation, label, event_type, type_sql, columns}. Warns of those that it passes over. #}
{% macro raw_tables(relations, run) %}
    {% set given = braze_currents.given_event_types(relations, run.event_types) %}
    {% set names = relations | map(attribute='identifier') | map('lower') | list %}
    {% set tables, unnamed = [], [] %}
    {% for relation in relations if relation.identifier.lower() not in given %}
        {% set named_type = braze_currents.event_type_of(braze_currents.without_table_prefix(relation.identifier), run.event_types) %}
        {% do given.update({relation.identifier.lower(): named_type}) if named_type else unnamed.append(relation) %}
    {% endfor %}
    {% set column_names = braze_currents.column_names(unnamed) if unnamed else {} %}
    {# In Braze's share, X_SHARED is the last two years of X_SHARED_ALL. #}
    {% for relation in relations if not (braze_currents.is_share_view(relation) and relation.identifier.lower() ~ '_all' in names) %}
        {% set label = run.source.schema ~ '.' ~ relation.identifier %}
        {% set name = braze_currents.without_table_prefix(relation.identifier) %}
        {# The demo's tables lie among the package's own. #}
        {% set event_type = given.get(relation.identifier.lower()) or (run.source.kind != 'demo'
            and braze_currents.new_event_type(label, name, column_names.get(relation.identifier, []), run.event_types)) %}
        {% if event_type %}
            {% set columns = braze_currents.raw_columns(relation) %}
            {% if not columns %}
                {% do braze_currents.stop('No column of ' ~ label ~ ' can be read. Grant access to it or repair it, or list it in currents_ignored_tables.') %}
            {% elif event_type == 'any' and 'event_type' not in columns %}
                {% do braze_currents.stop('currents_tables says that ' ~ label ~ ' holds any type, so it needs a column event_type.') %}
            {% elif 'id' in columns and 'time' in columns %}
                {% set type_sql = 'coalesce(' ~ braze_currents.raw_value('event_type', columns.event_type).text ~ ", 'unknown')" if event_type == 'any' else braze_currents.text(event_type) %}
                {% do tables.append({'relation': relation, 'label': label, 'event_type': event_type, 'type_sql': type_sql, 'columns': columns}) %}
            {% else %}
                {% do braze_currents.warn_of_table(label, 'is skipped: a table of events needs the columns id and time.') %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# The source's tables and views, less those in currents_ignored_tables. #}
{% macro raw_relations(source) %}
    {% set ignored = braze_currents.setting('currents_ignored_tables') or [] %}
    {% set ignored = [ignored] if ignored is string else ignored %}
    {% if not braze_currents.is_text_list(ignored) %}
        {% do braze_currents.stop("currents_ignored_tables must be a list of patterns, such as ['*_backup'].") %}
    {% endif %}
    {% set patterns = ignored | map('lower') | map('replace', '%', '*') | join('\n') %}
    {% set is_ignored = modules.re.compile(modules.re.escape(patterns).replace('\\*', '.*').replace('\\\n', '|')).fullmatch %}
    {% set relations = [] %}
    {% for relation in braze_currents.list_tables(source.database, source.schema) if not is_ignored(relation.identifier.lower()) %}
        {% do relations.append(relation) %}
    {% endfor %}
    {{ return(relations | sort(attribute='identifier')) }}
{% endmacro %}


{# currents_tables, as {table name in lower case: event type}. #}
{% macro given_event_types(relations, known_types) %}
    {% set setting = braze_currents.setting('currents_tables') or {} %}
    {% if setting is not mapping or not braze_currents.is_text_list(setting.keys() | list + setting.values() | list) or '' in setting.values() %}
        {% do braze_currents.stop('currents_tables must map table names to event types, as in {email_send: users.messages.email.Send}.') %}
    {% endif %}
    {% set given = {} %}
    {% for name, event_type in setting.items() %}
        {% set known_type = braze_currents.event_type_of(event_type, known_types) %}
        {% if name.lower() not in relations | map(attribute='identifier') | map('lower') %}
            {% do braze_currents.warn_of_table(name, 'is in currents_tables, but is ignored or not in the source.') %}
        {% elif not known_type and event_type != 'any' %}
            {% do braze_currents.warn_of_table(name, 'is stored as ' ~ event_type ~ ', which is no known type and counts as nothing.') %}
        {% endif %}
        {% do given.update({name.lower(): known_type or event_type}) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{% macro without_table_prefix(name) %}
    {% set prefix = braze_currents.setting('currents_table_prefix') or '' %}
    {% if prefix is not string %}
        {% do braze_currents.stop('currents_table_prefix must be text, such as braze_.') %}
    {% endif %}
    {{ return(name[prefix | length:] if name.lower().startswith(prefix.lower()) else name) }}
{% endmacro %}


{# The type under which to store a table whose name is no known type's, or none if it is skipped. #}
{% macro new_event_type(label, name, columns, known_types) %}
    {% set words = modules.re.findall('[a-z0-9]+', braze_currents.without_share_suffix(name)) %}
    {% set is_named_like_events = words | length > 1 and words[0] in ('users', 'agentconsole', 'contentoptimizer') %}
    {% set has_events = 'id' in columns and 'time' in columns and ('user_id' in columns or 'app_group_id' in columns) %}
    {% set copied = braze_currents.copied_type_of(name, known_types) %}
    {% set advice = ' To read it, set currents_tables or currents_table_prefix. To silence this, set currents_ignored_tables.' %}
    {% if copied %}
        {% do braze_currents.warn_of_table(label, 'is skipped: it looks like a copy of ' ~ copied ~ '.' ~ advice) %}
    {% elif is_named_like_events and has_events %}
        {% do braze_currents.warn_of_table(label, 'is stored as ' ~ words | join('.') ~ ', which is no known type and counts as nothing.') %}
        {{ return(words | join('.')) }}
    {% elif is_named_like_events %}
        {% do braze_currents.warn_of_table(label, 'is skipped: it lacks the columns of events (id, time and user_id).' ~ advice) %}
    {% elif (has_events or not columns) and not modules.re.match('(?i)changelogs_|snapshots_|catalogs_', name) %}
        {% do braze_currents.warn_of_table(label, 'is skipped: it may hold events, but its name is no event type.' ~ advice) %}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro warn_of_table(label, message) %}
    {% do log('Currents warning: the table ' ~ label ~ ' ' ~ message, info=true) %}
{% endmacro %}
