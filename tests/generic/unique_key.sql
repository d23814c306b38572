{# The columns are a key: present, unless `nullable`, and unique. tested_rows() says what `day` and `audit_only` do. #}
{% test unique_key(model, columns, nullable=[], day=none, audit_only=false) %}
{% call(is_tested) braze_currents.tested_rows(day, audit_only) %}
select {{ columns | join(', ') }}
from {{ model }}
where {{ is_tested }}
group by {{ columns | join(', ') }}
having count(*) > 1{% for column in columns if column not in nullable %} or {{ column }} is null{% endfor %}
{% endcall %}
{% endtest %}
