{# The Currents type that a raw table holds, or none. Names match whatever their case, separators and _SHARED. #}
{% macro event_types_of(table_names) %}
    {% set families = {
        'agentconsole': 'AgentExecuted ToolInvocation',
        'users': 'RandomBucketNumberUpdate UserDeleteRequest UserOrphan',
        'users.behaviors': 'CustomEvent InstallAttribution Location Purchase Uninstall',
        'users.behaviors.app': 'FirstSession SessionEnd SessionStart',
        'users.behaviors.liveactivity': 'PushToStartTokenChange UpdateTokenChange',
        'users.behaviors.pushnotification': 'TokenStateChange',
        'users.behaviors.subscription': 'GlobalStateChange',
        'users.behaviors.subscriptiongroup': 'StateChange',
        'users.campaigns': 'Conversion EnrollInControl',
        'users.canvas': 'Conversion Entry',
        'users.canvas.costep': 'Send',
        'users.canvas.exit': 'MatchedAudience PerformedEvent',
        'users.canvas.experimentstep': 'Conversion SplitEntry',
        'users.canvasstep': 'Progression',
        'users.messages.banner': 'Abort Click Dismiss Impression',
        'users.messages.contentcard': 'Abort Click Dismiss Impression Send',
        'users.messages.email': 'Abort Bounce Click Deferral Delivery MarkAsSpam Open Retry Send SoftBounce Unsubscribe',
        'users.messages.featureflag': 'Impression',
        'users.messages.inappmessage': 'Abort Click Impression',
        'users.messages.line': 'Abort Click InboundReceive Retry Send',
        'users.messages.liveactivity': 'Outcome Send',
        'users.messages.pushnotification': 'Abort Bounce IosForeground Open Retry Send',
        'users.messages.rcs': 'Abort Click Delivery InboundReceive Read Rejection Send',
        'users.messages.sms': 'Abort CarrierSend Delivery DeliveryFailure InboundReceive Rejection Retry Send ShortLinkClick',
        'users.messages.webhook': 'Abort Failure Retry Send',
        'users.messages.whatsapp': 'Abort Click Delivery Failure InboundReceive Read Retry Send',
        'users.profile': 'Update',
    } %}
    {% set known = {} %}
    {% for family, names in families.items() %}
        {% for name in names.split() %}
            {% do known.update({(family ~ name).replace('.', '').lower(): family ~ '.' ~ name}) %}
        {% endfor %}
    {% endfor %}
    {% set types = {} %}
    {% for table in table_names %}
        {% set words = modules.re.sub('[^a-z0-9]+', '.', modules.re.sub('_shared$', '', table.lower())) %}
        {% set type = known.get(words.replace('.', '')) or (words if words.startswith(('users.', 'agentconsole.'))) %}
        {% if type %}
            {% do types.update({table: type}) %}
        {% endif %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}
