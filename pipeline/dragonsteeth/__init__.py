"""The record book of the Diplomacy hobby."""
