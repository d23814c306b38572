{# A condition is SQL, or a mapping from names to tests that must all hold. #}
{% macro compile_condition(use, condition) %}
    {% if condition is string %}
        {{ return(braze_currents.sql_condition(use, condition)) }}
    {% elif condition is not mapping or not condition %}
        {% do braze_currents.refuse(use.label, 'write a condition as a mapping, such as {source: offer}, or as SQL text.') %}
    {% endif %}
    {% set tests = [] %}
    {% for name in condition | select('string') | sort + condition | reject('string') | list %}
        {% do tests.append(braze_currents.compile_test(use, name, condition[name])) %}
    {% endfor %}
    {{ return(tests | join(' and ')) }}
{% endmacro %}


{# A test is a value, a list of values, or {operator: value}. A property is read as the kind of value it is compared with. #}
{% macro compile_test(use, name, test, field=none) %}
    {% set operators = {'is': 'in', 'not': 'not in', 'above': '>', 'at_least': '>=', 'below': '<', 'at_most': '<=', 'exists': none} %}
    {% set label = use.label ~ ", test of '" ~ name ~ "'" %}
    {% set test = test if test is mapping and test else {'is': test} %}
    {% do braze_currents.check_keys(label, test, operators | list) %}
    {% set tests = [] %}
    {% for operator, given in test | dictsort %}
        {% set is_list = braze_currents.is_list(given) and operator in ('is', 'not') %}
        {% set kinds, literals = [], [] %}
        {% for item in (given if is_list else [given]) %}
            {% set kind = 'boolean' if item is boolean else 'string' if item is string else 'timestamp' if item.year is defined
                else 'number' if item is number and item | abs < 10**22 %}
            {% do kinds.append(kind) %}
            {% do literals.append(braze_currents.parse_iso_time(braze_currents.text(item)) if kind == 'timestamp'
                else braze_currents.parse_text(braze_currents.text(item), kind) if kind == 'number' else kind and braze_currents.literal(item)) %}
        {% endfor %}
        {% if kinds | unique | list | length != 1 or not kinds[0] or (operator == 'exists' and given is not boolean) %}
            {% do braze_currents.refuse(label, 'give exists true or false.' if operator == 'exists'
                else 'compare it with text, a number, a date, true or false. Only is and not take a list, of one kind.') %}
        {% endif %}
        {% set value = field or braze_currents.named_value(use, name, 'string' if operator == 'exists' else kinds[0]) %}
        {% if operator == 'exists' %}
            {% do tests.append(value.column ~ (' is not null' if given else ' is null')) %}
        {% elif value.kind != kinds[0] %}
            {% do braze_currents.refuse(label, 'a ' ~ value.kind ~ ' cannot be compared with a ' ~ kinds[0] ~ ". Change the value or the field's type.") %}
        {% else %}
            {% do tests.append(value.column ~ ' ' ~ operators[operator] ~ ' (' ~ literals | join(', ') ~ ')') %}
        {% endif %}
    {% endfor %}
    {{ return(tests | join(' and ')) }}
{% endmacro %}


{% macro sql_condition(use, sql) %}
    {{ return(braze_currents.derived_column(use.plan, braze_currents.attempt('cast(' ~ braze_currents.user_sql(use, sql) ~ ' as boolean)'))) }}
{% endmacro %}


{# The user's SQL, with each {name} outside quotes replaced by its column. In a check, the field's own name is its value. #}
{% macro user_sql(use, sql) %}
    {% if sql is not string or not sql.strip() %}
        {% do braze_currents.refuse(use.label, 'write its SQL as text, in quotes.') %}
    {% endif %}
    {% do use.plan.has_sql.append(use.label) %}
    {% set pieces = [] %}
    {% for piece in modules.re.split("('[^']*'|\\{[^{}]+\\})", sql) %}
        {% set name = piece[1:-1] if loop.index is even and piece.startswith('{') %}
        {% do pieces.append(piece if not name else (use.own if use.own and name == use.field else braze_currents.named_value(use, name)).column) %}
    {% endfor %}
    {{ return('(' ~ pieces | join ~ '\n)') }}
{% endmacro %}
