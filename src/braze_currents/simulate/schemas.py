"""The Avro schemas of the simulated event types.

A field is `name`, `name:type` or `name:[item type]`. The default type is string, and `?` makes a type nullable.
"""

from functools import cache
from typing import Any

_USER = "id user_id external_user_id?"
_CAMPAIGN = "campaign_id? campaign_name? message_variation_id? message_variation_name?"
_CANVAS = "canvas_id? canvas_name? canvas_variation_id? canvas_variation_name? canvas_step_id? canvas_step_name?"
_DEVICE = "platform? os_version? device_model?"
_AD = "ad_id? ad_id_type? ad_tracking_enabled:boolean?"
_DISPATCH = "id user_id dispatch_id? external_user_id? time:int timezone?"
_BOT = "is_suspected_bot_click:boolean? suspected_bot_click_reason:[string]?"

# Braze has no such type: it stands for the ones that appear unannounced.
UNKNOWN_TYPE = "users.behaviors.simulated.Novelty"

FIELDS = {
    "users.UserDeleteRequest": ("id user_id app_group_id? time:int"),
    "users.UserOrphan": (f"{_USER} device_id? app_group_id? app_id? time:int orphaned_by_id"),
    "users.behaviors.CustomEvent": (
        f"{_USER} app_id? time:int timezone? {_DEVICE} device_id? name properties {_AD} app_group_id?"
    ),
    "users.behaviors.Purchase": (
        f"{_USER} app_id? time:int {_DEVICE} device_id? product_id price:float currency properties {_AD} app_group_id?"
    ),
    "users.behaviors.app.FirstSession": (
        f"{_USER} app_id time:int session_id gender? country? timezone? language? device_id? sdk_version? {_DEVICE} "
        "app_group_id?"
    ),
    "users.behaviors.app.SessionEnd": (
        f"{_USER} app_id time:int duration:float? session_id {_DEVICE} device_id? app_group_id?"
    ),
    "users.behaviors.app.SessionStart": (f"{_USER} app_id time:int session_id {_DEVICE} device_id? app_group_id?"),
    "users.behaviors.subscription.GlobalStateChange": (
        f"{_USER} email_address? state_change_source? subscription_status channel? time:int timezone? app_group_id? "
        f"app_id? campaign_id? campaign_name? message_variation_id? {_CANVAS} send_id? channel_identifier?"
    ),
    "users.behaviors.subscriptiongroup.StateChange": (
        f"{_USER} email_address? phone_number? app_id? {_CAMPAIGN} {_CANVAS} subscription_group_id "
        "subscription_status channel? time:int timezone? send_id? state_change_source? app_group_id? dispatch_id? "
        "channel_identifier?"
    ),
    "users.campaigns.Conversion": (
        f"{_USER} app_id? time:int timezone? campaign_id campaign_name? message_variation_id? "
        "message_variation_name? send_id? conversion_behavior_index:int? conversion_behavior? app_group_id?"
    ),
    "users.campaigns.EnrollInControl": (
        f"{_USER} app_id? time:int timezone? campaign_id campaign_name? message_variation_id? "
        "message_variation_name? send_id? app_group_id?"
    ),
    "users.canvas.Conversion": (
        f"{_USER} app_id? time:int timezone? canvas_id canvas_name? canvas_variation_id canvas_variation_name? "
        "canvas_step_id? canvas_step_name? conversion_behavior_index:int? conversion_behavior? app_group_id?"
    ),
    "users.canvas.Entry": (
        f"{_USER} time:int timezone? canvas_id canvas_name? canvas_variation_id canvas_variation_name? "
        "canvas_step_id? canvas_step_name? in_control_group:boolean app_group_id?"
    ),
    "users.canvas.exit.MatchedAudience": (
        f"{_USER} app_group_id app_group_api_id? time:int canvas_id canvas_variation_id canvas_step_id? canvas_name? "
        "canvas_variation_name? canvas_step_name? canvas_api_id? canvas_variation_api_id? canvas_step_api_id?"
    ),
    "users.canvas.exit.PerformedEvent": (
        f"{_USER} app_group_id app_group_api_id? time:int canvas_id canvas_variation_id canvas_step_id? canvas_name? "
        "canvas_variation_name? canvas_step_name? canvas_api_id? canvas_variation_api_id? canvas_step_api_id?"
    ),
    "users.canvas.experimentstep.Conversion": (
        f"{_USER} app_id? time:int {_CANVAS} experiment_step_id? experiment_split_id? experiment_split_name? "
        "conversion_behavior_index:int? conversion_behavior?"
    ),
    "users.canvas.experimentstep.SplitEntry": (
        f"{_USER} time:int canvas_id? canvas_name? canvas_variation_id? canvas_variation_name? experiment_step_id? "
        "canvas_step_id? canvas_step_name? experiment_split_id? experiment_split_name? in_control_group:boolean"
    ),
    "users.canvasstep.Progression": (
        f"{_USER} device_id? app_group_id? time:int canvas_id? canvas_variation_id? canvas_step_id? progression_type "
        "is_canvas_entry:boolean? exit_reason? canvas_entry_id next_step_id? canvas_name? canvas_variation_name? "
        "canvas_step_name?"
    ),
    "users.messages.banner.Click": (
        f"{_USER} app_group_id? time:int app_id? campaign_id? message_variation_id? gender? country? timezone? "
        f"language? device_id? sdk_version? {_DEVICE} resolution? carrier? browser? button_id? {_AD} "
        "banner_placement_id? campaign_name? message_variation_name? canvas_id? canvas_step_id? canvas_name? "
        "canvas_step_name? canvas_step_message_variation_id? canvas_variation_id? canvas_variation_name?"
    ),
    "users.messages.banner.Impression": (
        f"{_USER} app_group_id? time:int app_id? campaign_id? message_variation_id? gender? country? timezone? "
        f"language? device_id? sdk_version? {_DEVICE} resolution? carrier? browser? {_AD} banner_placement_id? "
        "campaign_name? message_variation_name? canvas_id? canvas_step_id? canvas_name? canvas_step_name? "
        "canvas_step_message_variation_id? canvas_variation_id? canvas_variation_name?"
    ),
    "users.messages.email.Bounce": (
        f"{_DISPATCH} {_CAMPAIGN} email_address {_CANVAS} send_id? sending_ip? ip_pool? bounce_reason? esp? "
        "from_domain? is_drop:boolean? app_group_id?"
    ),
    "users.messages.email.Click": (
        f"{_DISPATCH} {_CAMPAIGN} email_address url? {_CANVAS} send_id? user_agent? ip_pool? link_id? link_alias? "
        "esp? from_domain? is_amp:boolean? app_group_id? device_class? device_os? device_model? browser? "
        f"mailbox_provider? {_BOT}"
    ),
    "users.messages.email.Delivery": (
        f"{_DISPATCH} {_CAMPAIGN} email_address {_CANVAS} send_id? sending_ip? ip_pool? esp? from_domain? app_group_id?"
    ),
    "users.messages.email.MarkAsSpam": (
        f"{_DISPATCH} {_CAMPAIGN} email_address {_CANVAS} send_id? user_agent? ip_pool? esp? from_domain? app_group_id?"
    ),
    "users.messages.email.Open": (
        f"{_DISPATCH} {_CAMPAIGN} email_address {_CANVAS} send_id? user_agent? ip_pool? machine_open? esp? "
        "from_domain? is_amp:boolean? app_group_id? device_class? device_os? device_model? browser? "
        "mailbox_provider?"
    ),
    "users.messages.email.Send": (
        f"{_DISPATCH} {_CAMPAIGN} email_address {_CANVAS} send_id? ip_pool? message_extras? app_group_id? from_domain?"
    ),
    "users.messages.email.SoftBounce": (
        f"{_DISPATCH} {_CAMPAIGN} email_address {_CANVAS} send_id? sending_ip? ip_pool? bounce_reason? esp? "
        "from_domain? app_group_id?"
    ),
    "users.messages.email.Unsubscribe": (
        f"{_DISPATCH} {_CAMPAIGN} email_address {_CANVAS} send_id? ip_pool? app_group_id?"
    ),
    "users.messages.featureflag.Impression": (
        "id app_id? app_group_id? campaign_id? canvas_id? canvas_step_id? canvas_step_message_variation_id? "
        "canvas_variation_id? feature_flag_id_name? message_variation_id? external_user_id? device_id? time:int "
        "gender? browser? carrier? country? device_model? language? os_version? platform? resolution? sdk_version? "
        "timezone? user_id campaign_name? canvas_name? canvas_step_name? canvas_variation_name? "
        "message_variation_name?"
    ),
    "users.messages.inappmessage.Click": (
        f"{_USER} app_id time:int timezone? {_CAMPAIGN} {_CANVAS} card_id? {_DEVICE} button_id? send_id? device_id? "
        f"{_AD} app_group_id?"
    ),
    "users.messages.inappmessage.Impression": (
        f"{_USER} time:int timezone? app_id {_CAMPAIGN} {_CANVAS} card_id? {_DEVICE} send_id? device_id? {_AD} "
        "app_group_id? message_extras? locale_key?"
    ),
    "users.messages.liveactivity.Send": (
        f"{_USER} time:int activity_id? activity_attributes_type? push_to_start_token? update_token? "
        "live_activity_event_type? app_group_id? app_id?"
    ),
    "users.messages.pushnotification.Bounce": (
        f"{_USER} app_id time:int timezone? platform? {_CAMPAIGN} {_CANVAS} send_id? dispatch_id? device_id? {_AD} "
        "push_token? app_group_id?"
    ),
    "users.messages.pushnotification.Open": (
        f"{_USER} time:int timezone? app_id {_CAMPAIGN} {_CANVAS} canvas_step_message_variation_id? {_DEVICE} "
        f"send_id? dispatch_id? device_id? button_action_type? button_string? {_AD} app_group_id?"
    ),
    "users.messages.pushnotification.Send": (
        f"{_USER} app_id time:int timezone? platform {_CAMPAIGN} {_CANVAS} send_id? dispatch_id? device_id? {_AD} "
        "message_extras? push_token? app_group_id? locale_key?"
    ),
    "users.messages.rcs.Click": (
        "app_group_id? external_user_id? id time:int user_id campaign_name? canvas_name? canvas_step_name? "
        "device_id? is_suspected_bot_click:boolean? message_variation_name? send_id? short_url? "
        "suspected_bot_click_reason:[string]? user_agent? user_phone_number? message_variation_id? "
        "canvas_variation_id? canvas_step_id? canvas_step_message_variation_id? interaction_type element_label? "
        "element_type? campaign_id? url? subscription_group_id? canvas_variation_name? canvas_id?"
    ),
    "users.messages.rcs.Delivery": (
        "app_group_id? external_user_id? id time:int user_id campaign_name? canvas_name? canvas_step_name? "
        "canvas_variation_name? device_id? dispatch_id? message_variation_name? send_id? subscription_group_id? "
        "to_phone_number message_variation_id? canvas_variation_id? canvas_step_id? "
        "canvas_step_message_variation_id? campaign_id? from_rcs_sender? canvas_id?"
    ),
    "users.messages.rcs.Read": (
        "app_group_id? external_user_id? id time:int user_id campaign_name? canvas_name? canvas_step_name? "
        "canvas_variation_name? message_variation_name? to_phone_number message_variation_id? canvas_variation_id? "
        "canvas_step_id? canvas_step_message_variation_id? campaign_id? canvas_id?"
    ),
    "users.messages.rcs.Send": (
        "app_group_id? external_user_id? id time:int user_id campaign_name? canvas_name? canvas_step_name? "
        "canvas_variation_name? category? device_id? dispatch_id? from_rcs_sender? message_extras? "
        "message_variation_name? send_id? subscription_group_id? to_phone_number message_variation_id? "
        "canvas_variation_id? canvas_step_message_variation_id? canvas_step_id? campaign_id? canvas_id?"
    ),
    "users.messages.sms.Delivery": (
        f"{_DISPATCH} {_CAMPAIGN} to_phone_number? subscription_group_id? from_phone_number? {_CANVAS} send_id? "
        "app_group_id? is_sms_fallback:boolean?"
    ),
    "users.messages.sms.DeliveryFailure": (
        f"{_DISPATCH} {_CAMPAIGN} to_phone_number? subscription_group_id? error? provider_error_code? {_CANVAS} "
        "send_id? app_group_id? is_sms_fallback:boolean?"
    ),
    "users.messages.sms.InboundReceive": (
        "id user_id? external_user_id? app_group_id time:int user_phone_number subscription_group_id? "
        f"inbound_phone_number action message_body media_urls:[string?]? {_CAMPAIGN} {_CANVAS}"
    ),
    "users.messages.sms.Send": (
        f"{_DISPATCH} {_CAMPAIGN} to_phone_number? subscription_group_id? {_CANVAS} send_id? category? "
        "message_extras? app_group_id?"
    ),
    "users.messages.sms.ShortLinkClick": (
        f"{_USER} app_group_id? time:int timezone? {_CAMPAIGN} {_CANVAS} url short_url user_agent? "
        f"user_phone_number? {_BOT}"
    ),
    "users.messages.whatsapp.Click": (
        f"{_USER} device_id? app_group_id? time:int timezone? campaign_id? message_variation_id? canvas_id? "
        "canvas_variation_id? canvas_step_id? canvas_step_message_variation_id? url short_url user_agent? "
        "user_phone_number? campaign_name? message_variation_name? canvas_name? canvas_variation_name? "
        "canvas_step_name?"
    ),
    "users.messages.whatsapp.Delivery": (
        "id time:long to_phone_number? user_id external_user_id? device_id? timezone? from_phone_number "
        f"app_group_id? subscription_group_id? {_CAMPAIGN} {_CANVAS} canvas_step_message_variation_id? dispatch_id? "
        "send_id? flow_id? template_name? message_id? bsuid?"
    ),
    "users.messages.whatsapp.Read": (
        "id time:long to_phone_number? user_id external_user_id? device_id? timezone? from_phone_number "
        f"app_group_id? subscription_group_id? {_CAMPAIGN} {_CANVAS} canvas_step_message_variation_id? dispatch_id? "
        "send_id? template_name? message_id? flow_id? bsuid?"
    ),
    "users.messages.whatsapp.Send": (
        "id time:long to_phone_number? user_id external_user_id? device_id? timezone? from_phone_number "
        f"app_group_id? subscription_group_id? {_CAMPAIGN} canvas_id? canvas_name? canvas_variation_id? "
        "canvas_step_id? canvas_step_name? canvas_step_message_variation_id? dispatch_id? message_extras? send_id? "
        "flow_id? template_name? message_id? bsuid?"
    ),
    "users.profile.Update": (
        "app_group_id? external_user_id? id time:int time_ms:long user_id app_id? update_source archived:boolean? "
        "first_name? last_name? email_address? gender? phone_number? dob? timezone? home_city? country? language? "
        "custom_attributes?"
    ),
    UNKNOWN_TYPE: f"{_USER} app_group_id? time:long surface score:int?",
}

# How the schemas differ before the upgrade.
_ADDED = {
    "users.messages.email.Click": _BOT,
    **{f"users.messages.rcs.{action}": "canvas_id?" for action in ("Send", "Delivery", "Read", "Click")},
}
_REMOVED = {
    "users.messages.inappmessage.Click": "dispatch_id?",
    "users.messages.inappmessage.Impression": "dispatch_id?",
}


@cache
def schema(event_type: str, upgraded: bool = True) -> dict[str, Any]:
    """The type's Avro schema, after or before the upgrade."""
    spec = FIELDS[event_type]
    if not upgraded:
        spec = f"{spec.replace(_ADDED.get(event_type, ''), '')} {_REMOVED.get(event_type, '')}"
    namespace, _, name = f"dataexport.S3.inner.{event_type}".rpartition(".")
    return {"type": "record", "name": name, "namespace": namespace, "fields": [_field(word) for word in spec.split()]}


def _field(word: str) -> dict[str, Any]:
    name, _, kind = word.removesuffix("?").partition(":")
    if word.endswith("?"):
        return {"name": name, "type": ["null", _type(kind)], "default": None}
    return {"name": name, "type": _type(kind)}


def _type(kind: str) -> Any:
    if kind.endswith("?"):
        return ["null", _type(kind[:-1])]
    if kind.startswith("["):
        return {"type": "array", "items": _type(kind[1:-1])}
    return kind or "string"
