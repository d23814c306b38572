{# The user's features, in the form of the built-in ones, each with a `definition` that changes when it does. #}
{% macro declared_features() %}
    {# A build asks a dozen times, and `graph` is the one mapping that dbt shares between its nodes. #}
    {% set compiled = graph.setdefault('braze_declared_features', {}) if execute else {} %}
    {% set key = [invocation_id, var('braze_features', none), var('braze_fields', none), var('braze_rules', none)] | string %}
    {% do compiled.update({key: braze_currents.compile_features(braze_currents.new_plan())}) if key not in compiled %}
    {{ return(compiled[key]) }}
{% endmacro %}


{% macro compile_features(plan) %}
    {% set entries = braze_currents.setting('braze_features') or [] %}
    {% if entries is not sequence or entries is string or entries is mapping %}
        {% do braze_currents.refuse('braze_features', 'write it as a list, with one mapping for each feature.') %}
    {% endif %}
    {% set taken = entries and ['snapshot_date', 'customer_id', 'user_id']
        + (braze_currents.built_in_features() + braze_currents.profile_features()) | map(attribute='name') | list %}
    {% set features = [] %}
    {% for entry in entries %}
        {% set label = 'braze_features ' ~ ("'" ~ entry.name ~ "'" if entry is mapping and entry.name else 'entry ' ~ loop.index) %}
        {% do braze_currents.check_keys(label, entry, braze_currents.aggregate_keys() + ['window_days', 'description']) %}
        {% do braze_currents.check_column_name(label, entry.get('name'), taken) %}
        {% do braze_currents.check_whole_number(label, entry, 'window_days', 3660) %}
        {# An attribute alone is its latest value, the survivor's own first, as with the built-in country. #}
        {% set entry = dict({'event': 'users.profile.Update', 'aggregate': 'last'}, **entry) if 'attribute' in entry else entry %}
        {% set use = braze_currents.new_use(plan, label, braze_currents.event_list(label, entry)) %}
        {% set feature = braze_currents.compile_aggregate(use, entry, entry.name) %}
        {% do plan.events.extend(use.events) %}
        {% do features.append(dict(
            feature, topic='declared', steps=['declared'], window_days=entry.get('window_days'), label=label, events=use.events,
            whose='own first' if use.events == ['users.profile.Update'] and entry.aggregate == 'last' else none,
            definition=local_md5([dict(entry, description=none), use.used] | pprint),
            description=entry.get('description', 'Declared feature: ' ~ entry.aggregate ~ ' over ' ~ use.events | join(', ')
                ~ (' in ' ~ entry.window_days ~ ' days' if 'window_days' in entry else '') ~ '.'),
        )) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}
