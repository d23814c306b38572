models:
  - name: int_braze_events
    description: One row per stored event that is not excluded (`event_type`, `event_id`), with the rules that say what it is.
    columns:
      - {name: is_message, description: "It puts a message before someone: a send, or an impression on a channel with no send."}
      - {name: is_conversion, description: "A campaign's or Canvas's own conversion, and not a step's copy."}
      - {name: is_bot_click, description: "Braze flags it, or gives a reason to suspect it."}
      - {name: is_human, description: "Not a machine open, a bot click, or a push that was closed."}
      - {name: order_kind, description: "`purchase`, `refund` or `cancellation`, for a Purchase or order with a usable amount."}
      - {name: order_amount, description: "In the order's currency. Negative for a refund and 0 for a cancellation."}
