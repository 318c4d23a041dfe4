"""What creatures can do: offers, slots, forecasts and movement."""
